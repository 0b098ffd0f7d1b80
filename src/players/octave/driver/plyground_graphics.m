function result = plyground_graphics(name, varargin)
  % Stands in for the plotting function `name`. It keeps what MATLAB would show as a list of things,
  % each with a handle, a type, a parent, and properties under names in lower case.
  persistent scene
  mlock();
  if isempty(scene) || strcmp(name, 'begin')
    scene = struct('as_objects', strcmp(name, 'begin') && varargin{1}, 'figure', 0, 'made', 0);
    [scene.handles, scene.parents, scene.types, scene.properties] = deal([], [], {}, {});
  end
  args = varargin;
  for k = find(cellfun('isclass', args, 'plyground_handle'))
    args{k} = double(args{k});
  end
  is_handle = true;
  switch name
    case 'finish'
      [result, is_handle] = deal(listed(scene), false);
    case 'get'
      [scene, result, is_handle] = get_property(scene, args{1}(1), lower(args{2}));
    case 'allchild'
      [scene, result] = get_property(scene, args{1}, 'children');
    case {'findobj', 'findall'}
      result = found(scene, args);
    case {'colororder', 'colormap', 'lines'}
      [result, is_handle] = deal(palette(name, args), false);
    case 'set'
      result = args{1};
      if isequal(result, 0) && strcmpi(args{2}, 'currentfigure')
        scene = with_figure(scene, args{3});
      end
      for handle = result(:)'
        scene = set_properties(scene, handle, args(2:end));
      end
    case {'ishandle', 'isgraphics', 'isvalid', 'ishghandle'}
      [result, is_handle] = deal(ismember(args{1}, scene.handles), false);
    case 'gobjects'
      result = zeros(args{:});
    case {'figure', 'gcf', 'clf', 'close', 'delete', 'axes', 'subplot', 'nexttile', 'sgtitle'}
      [scene, result] = on_figure(scene, name, args);
    case {'begin', 'ignored'}
      result = 0.5;
    otherwise
      [scene, target, args] = chosen_axes(scene, args);
      [scene, result, is_handle] = on_axes(scene, name, target, args);
  end
  if is_handle && scene.as_objects
    result = plyground_handle(result);
  end
end

function [scene, handle] = add(scene, type, parent, pairs)
  % Only a figure's handle is a whole number, so that no other is mistaken for data.
  scene.made = scene.made + 1;
  handle = scene.made + 0.0009765625;
  if strcmp(type, 'figure')
    [handle, parent] = deal(parent, 0);
  end
  scene.handles(end + 1) = handle;
  scene.parents(end + 1) = parent;
  scene.types{end + 1} = type;
  scene.properties{end + 1} = struct();
  scene = set_properties(scene, handle, pairs);
end

function scene = remove(scene, handles)
  while ~isempty(handles)
    children = scene.handles(any(scene.parents == handles(:), 1));
    kept = ~any(scene.handles == handles(:), 1);
    for field = {'handles', 'parents', 'types', 'properties'}
      scene.(field{1}) = scene.(field{1})(:, kept);
    end
    handles = children;
  end
end

function scene = set_properties(scene, handle, pairs)
  for at = find(scene.handles == handle)
    for k = 1:2:numel(pairs) - 1
      if ischar(pairs{k})
        scene.properties{at}.(lower(pairs{k})) = pairs{k + 1};
      end
    end
  end
end

function value = property(scene, handle, name, value)
  at = find(scene.handles == handle, 1);
  if ~isempty(at) && isfield(scene.properties{at}, name)
    value = scene.properties{at}.(name);
  end
end

function handles = children_of(scene, parent, type)
  handles = scene.handles(scene.parents == parent & strcmp(scene.types, type));
end

function result = is_a(scene, value, type)
  result = isnumeric(value) && isscalar(value) && any(strcmp(scene.types(scene.handles == value), type));
end

function colors = palette(name, args)
  colors = hsv(256);
  if ~strcmp(name, 'colormap')
    colors = repmat(hsv(7), 37, 1);
  end
  if strcmp(name, 'lines') && ~isempty(args)
    colors = colors(1:args{1}, :);
  elseif ~isempty(args) && isnumeric(args{end}) && columns(args{end}) == 3
    colors = args{end};
  end
end

function handles = found(scene, args)
  % All that lies within the handles given, if any are, and has the type given, if one is.
  handles = scene.handles;
  if ~isempty(args) && isnumeric(args{1})
    handles = setdiff(handles, getfield(remove(scene, args{1}), 'handles'));
  end
  for at = find(strcmpi(args(1:end - 1), 'type'))
    handles = intersect(handles, scene.handles(strcmpi(scene.types, args{at + 1})));
  end
end

function [scene, value, is_handle] = get_property(scene, handle, name)
  is_handle = true;
  switch name
    case 'children'
      value = scene.handles(scene.parents == handle);
    case 'parent'
      value = scene.parents(scene.handles == handle);
    case 'currentfigure'
      [value, is_handle] = deal(scene.figure(scene.figure > 0), false);
    case 'currentaxes'
      value = children_of(scene, handle, 'axes');
    case {'title', 'xlabel', 'ylabel', 'xaxis', 'yaxis', 'label', 'toolbar'}
      value = children_of(scene, handle, name);
      if isempty(value)
        [scene, value] = add(scene, name, handle, {});
      end
    otherwise
      usual = struct('position', [0 0 560 420], 'screensize', [1 1 1920 1080], 'xlim', [0 1], ...
                     'ylim', [0 1], 'number', handle, 'colororder', hsv(7), ...
                     'defaultaxescolororder', hsv(7));
      if ~isfield(usual, name)
        usual.(name) = 1;
      end
      [value, is_handle] = deal(property(scene, handle, name, usual.(name)), false);
  end
end

function scene = with_figure(scene, wanted)
  % Makes a figure the current one. With 0 it is a new one.
  if wanted == 0
    wanted = find(~ismember(1:numel(scene.handles) + 1, scene.handles), 1);
  end
  if ~is_a(scene, wanted, 'figure')
    scene = add(scene, 'figure', wanted, {});
  end
  scene.figure = wanted;
end

function [parent, args] = named_parent(parent, args)
  at = find(strcmpi(args(1:end - 1), 'parent'), 1);
  if ~isempty(at)
    parent = args{at + 1};
    args(at:at + 1) = [];
  end
end

function [scene, result] = on_figure(scene, name, args)
  given = [];
  if ~isempty(args) && isnumeric(args{1}) && ~any(strcmp(name, {'subplot', 'nexttile', 'sgtitle'}))
    [given, args] = deal(args{1}, args(2:end));
  end
  [given, args] = named_parent(given, args);
  result = given;
  if strcmp(name, 'delete')
    scene = remove(scene, given);
  elseif strcmp(name, 'close')
    % A figure that was drawn and then closed still counts, under a handle that nobody knows.
    if any(strcmp(args, 'all'))
      given = children_of(scene, 0, 'figure');
    end
    for handle = [given(:)', repmat(scene.figure, isempty(given) && scene.figure > 0)]
      scene.made = scene.made + 1;
      scene.parents(scene.parents == handle) = -scene.made;
      scene.handles(scene.handles == handle) = -scene.made;
    end
    scene.figure = max([0, children_of(scene, 0, 'figure')]);
  elseif strcmp(name, 'figure')
    scene = with_figure(scene, max([0, given]));
    result = scene.figure;
    scene = set_properties(scene, result, args);
  elseif strcmp(name, 'axes') && is_a(scene, given, 'axes')
    scene.figure = scene.parents(scene.handles == given);
    scene = set_properties(scene, scene.figure, {'currentaxes', given});
  else
    if isempty(given)
      scene = with_figure(scene, scene.figure);
      result = scene.figure;
    end
    switch name
      case 'clf'
        scene = remove(scene, scene.handles(scene.parents == result));
      case 'sgtitle'
        [scene, result] = add(scene, 'title', result, {'string', args{1}});
      case {'axes', 'subplot', 'nexttile'}
        scene.figure = result;
        [scene, result] = add(scene, 'axes', result, args);
        scene = set_properties(scene, scene.figure, {'currentaxes', result});
    end
  end
end

function [scene, target, args] = chosen_axes(scene, args)
  [target, args] = named_parent([], args);
  if ~isempty(args) && (is_a(scene, args{1}, 'axes') || is_a(scene, args{1}, 'legend'))
    [target, args] = deal(args{1}, args(2:end));
  elseif isempty(target)
    scene = with_figure(scene, scene.figure);
    target = property(scene, scene.figure, 'currentaxes', []);
    if ~is_a(scene, target, 'axes')
      [scene, target] = on_figure(scene, 'axes', {});
    end
  end
end

function [scene, result, is_handle] = on_axes(scene, name, target, args)
  [result, is_handle] = deal(target, true);
  is_held = strcmp(property(scene, target, 'nextplot', ''), 'add');
  settings = struct('xlim', 'xlim', 'ylim', 'ylim', 'daspect', 'dataaspectratio', ...
                    'pbaspect', 'plotboxaspectratio', 'view', 'view');
  switch name
    case {'gca', 'newplot'}
    case 'ishold'
      [result, is_handle] = deal(is_held, false);
    case 'hold'
      holds = any(strcmpi(args, 'on') | strcmpi(args, 'all')) || (isempty(args) && ~is_held);
      scene = set_properties(scene, target, {'nextplot', merge(holds, 'add', 'replace')});
    case 'cla'
      scene = remove(scene, scene.handles(scene.parents == target));
    case {'title', 'xlabel', 'ylabel'}
      [scene, result] = get_property(scene, target, name);
      scene = set_properties(scene, result, [{'string'}, args(1)]);
    case 'legend'
      scene = remove(scene, children_of(scene, target, 'legend'));
      if ~any(strcmpi(args, 'off') | strcmpi(args, 'hide')) || numel(args) > 1
        [scene, result] = add(scene, 'legend', target, {});
      end
    case fieldnames(settings)'
      scene = set_properties(scene, target, [{settings.(name)}, args]);
      [result, is_handle] = deal(property(scene, target, settings.(name), [0 1]), false);
    case 'axis'
      for word = args
        scene = set_properties(scene, target, axis_setting(word{1}));
      end
      result = [property(scene, target, 'xlim', [0 1]), property(scene, target, 'ylim', [0 1])];
      is_handle = false;
    case {'rectangle', 'text'}
      [scene, result] = add(scene, name, target, args);
    otherwise
      if ~is_held && ~any(strcmp(name, {'line', 'patch'}))
        % Plotting without hold starts the axes afresh, title and labels too.
        scene = remove(scene, scene.handles(scene.parents == target));
        was_there = property(scene, target, 'wasthere', 0);
        scene.properties{scene.handles == target} = struct('wasthere', was_there);
      end
      result = [];
      for series = plyground_series(name, args)
        turn = property(scene, target, 'colororderindex', 1);
        pairs = [{'color', [mod(turn - 1, 7) / 7, 0.447, 0.741]}, series{1}];
        if ~any(strcmpi(series{1}, 'color'))
          scene = set_properties(scene, target, {'colororderindex', turn + 1});
        end
        type = merge(any(strcmp(name, {'patch', 'fill'})), 'patch', 'line');
        [scene, result(end + 1)] = add(scene, type, target, pairs);
      end
  end
end

function pairs = axis_setting(word)
  pairs = {};
  if isnumeric(word) && numel(word) >= 4
    pairs = {'xlim', word(1:2), 'ylim', word(3:4)};
  elseif ischar(word)
    switch lower(word)
      case {'equal', 'image'}
        pairs = {'dataaspectratio', [1 1 1]};
      case 'square'
        pairs = {'plotboxaspectratio', [1 1 1], 'dataaspectratio', []};
      case 'normal'
        pairs = {'plotboxaspectratio', [], 'dataaspectratio', []};
      case {'ij', 'xy'}
        pairs = {'ydir', merge(strcmpi(word, 'ij'), 'reverse', 'normal')};
    end
  end
end

function values = listed(scene)
  % For each thing: its handle, parent and number of properties, its type, then each name and value.
  values = cell(size(scene.handles));
  for k = 1:numel(values)
    pairs = [fieldnames(scene.properties{k}), struct2cell(scene.properties{k})]';
    values{k} = [{[scene.handles(k), scene.parents(k), columns(pairs)], scene.types{k}}, pairs(:)'];
  end
  values = [{}, values{:}];
end
