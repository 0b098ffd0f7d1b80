function series = plyground_series(name, args)
  % Reads the arguments of a plotting call. Gives the names and values of each line's properties.
  if strcmp(name, 'fplot')
    % With this many points both 1:25 and 0.01:0.01:0.99 are among them.
    x = linspace(args{2}(1), args{2}(2), 24 * 49 + 1);
    args = [{x, arrayfun(args{1}, x)}, args(3:end)];
  end
  first_name = find([cellfun(@is_property_name, args), true], 1);
  [args, pairs] = deal(args(1:first_name - 1), args(first_name:end));
  pairs(strcmpi(pairs, 'filled')) = [];
  if any(strcmp(name, {'patch', 'fill'}))
    series = {[named({'xdata', 'ydata', 'facecolor'}, args), pairs]};
    return
  elseif strcmp(name, 'scatter')
    [args, look] = deal(args(1:2), args(3:end));
    pairs = [named({'sizedata', 'color'}, look), pairs];
  elseif isempty(args)
    series = {pairs};
    return
  end
  series = {};
  while ~isempty(args)
    taken = 1 + (numel(args) > 1 && ~ischar(args{2}));
    [data, args, style] = deal(args(1:taken), args(taken + 1:end), '');
    if ~isempty(args) && ischar(args{1})
      [style, args] = deal(args{1}, args(2:end));
    end
    % Of Name=value, Octave passes on the value alone.
    if ~ischar(data{1}) && (isempty(series) || taken == 2)
      series = [series, lines_of(data, [color_of(style), pairs])];
    end
  end
end

function pairs = named(names, values)
  count = min(numel(names), numel(values));
  pairs = reshape([names(1:count); values(1:count)], 1, []);
end

function found = is_property_name(value)
  found = ischar(value) && numel(value) > 2 && all(isalpha(value)) && isempty(color_word(value));
end

function letter = color_word(word)
  letters = 'rgbcmykw';
  letter = letters(strcmpi(word, {'red', 'green', 'blue', 'cyan', 'magenta', 'yellow', 'black', 'white'}));
end

function pair = color_of(style)
  letter = [color_word(style), style(ismember(style, 'rgbcmykw'))];
  pair = {};
  if ~isempty(letter)
    pair = {'color', letter(1)};
  end
end

function series = lines_of(data, pairs)
  % A line for each column, once vectors and matrices are matched up as MATLAB matches them.
  y = double(data{end});
  if isrow(y)
    y = y';
  end
  x = (1:rows(y))';
  if numel(data) == 2
    x = double(data{1});
  end
  if isrow(x)
    x = x';
  end
  if rows(x) ~= rows(y) && iscolumn(x) && rows(x) == columns(y)
    y = y';
  elseif rows(x) ~= rows(y) && iscolumn(y) && rows(y) == columns(x)
    x = x';
  elseif rows(x) ~= rows(y) && ~isempty(x) && ~isempty(y)
    error('plyground:plot', 'plot: vectors must be the same length');
  end
  series = cell(1, max(columns(x), columns(y)) * ~(isempty(x) || isempty(y)));
  for k = 1:numel(series)
    series{k} = [{'xdata', x(:, min(k, end))', 'ydata', y(:, min(k, end))'}, pairs];
  end
end
