function [r, c] = pickNewPosition(board, color)
  % Gives the square of board on which color reverses most, or (0, 0).
  r = 0;
  c = 0;
  most = 0;
  n = size(board, 1);
  for i = 1:n
    for j = 1:n
      [~, count] = placeNewDisk(board, i, j, color);
      if count > most
        most = count;
        r = i;
        c = j;
      end
    end
  end
end
