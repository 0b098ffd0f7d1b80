function shape = get_shape(letter)
  shapes = {'IIII', ['JJJ'; '  J'], ['LLL'; 'L  '], ['OO'; 'OO'], [' SS'; 'SS '], ...
            ['TTT'; ' T '], ['ZZ '; ' ZZ']};
  shape = shapes{'IJLOSTZ' == letter};
end
