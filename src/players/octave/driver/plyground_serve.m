function plyground_serve()
  % Calls a student's functions for Plyground, one request a line, until the input ends.
  %
  % Both ways a line is a list of matrices in numbers alone, so that no text is ever evaluated. A
  % matrix is its kind (0 numbers, 1 logical, 2 characters, 3 the name of any other class), its rows,
  % its columns, and its elements row by row. A request is the function's name, the number of results
  % wanted, the stage, and the arguments. A reply follows the mark that the first line gave.
  mlock();
  warning('off', 'all');
  crash_dumps_octave_core(false);
  ignore_function_time_stamp('all');
  page_screen_output(false);
  home = pwd();
  addpath(home);
  addpath([home filesep() 'student']);
  addpath([home filesep() 'stand-ins']);
  mark = builtin('input', '', 's');
  reply(mark, {'ready', 0});
  while true
    request = decode(sscanf(builtin('input', '', 's'), '%f')');
    [name, wanted, stage] = request{1:3};
    started = cputime();
    try
      if stage(1) == 0
        answer = [{'results'}, call(name, wanted, request(4:end))];
      else
        answer = [{'results'}, draw(name, wanted, request(4:end), stage)];
      end
    catch failure
      answer = describe(failure, home);
    end
    reply(mark, [answer(1), {cputime() - started}, answer(2:end)]);
  end
end

function results = call(name, wanted, inputs)
  % Gives as many of the results as the function sets.
  results = cell(1, wanted);
  if wanted == 0
    plyground_script(name, inputs{:});
    return
  end
  try
    [results{:}] = feval(name, inputs{:});
  catch failure
    % An error that goes away when fewer results are wanted was about a result that is not set.
    may_be_unset = any(strcmp(failure.identifier, {'Octave:undefined-function', 'Octave:invalid-fun-call'}));
    if ~may_be_unset && isempty(strfind(failure.message, 'return list'))
      rethrow(failure);
    end
    results = call(name, wanted - 1, inputs);
  end
end

function results = draw(name, wanted, inputs, stage)
  % Gives the number of results, the results, and then all that was drawn. The stage says whether
  % handles are numbers (1) or objects (2), and how many figures are open before the call.
  plyground_graphics('begin', stage(1) == 2);
  for k = 1:stage(2)
    handle = figure();
    rectangle('Position', [0 0 1 1]);
    set(gca(), 'WasThere', 1);
    if k == 1
      inputs{end + 1} = handle;
    end
  end
  results = call(name, wanted, inputs);
  for k = find(cellfun('isclass', results, 'plyground_handle'))
    results{k} = double(results{k});
  end
  results = [{numel(results)}, results, plyground_graphics('finish')];
end

function answer = describe(failure, home)
  % An error's identifier and message, the student's file and line, and whether plotting raised it.
  [file, line, origin] = deal('', 0, '');
  student = [home filesep() 'student' filesep()];
  for frame = failure.stack(end:-1:1)'
    if strncmp(frame.file, student, numel(student)) && frame.line > 0
      [file, line, origin] = deal(frame.file(numel(student) + 1:end), frame.line, '');
    elseif isempty(origin) && line > 0
      origin = frame.file;
    end
  end
  is_drawing = ~isempty(regexp(origin, '[\\/](plot|gui|stand-ins|plyground_handle)[\\/.]', 'once'));
  message = strrep(failure.message, student, '');
  answer = {'error', failure.identifier, message(1:min(end, 2000)), file, line, is_drawing};
end

function values = decode(numbers)
  values = {};
  at = 1;
  while at < numel(numbers)
    last = at + 2 + numbers(at + 1) * numbers(at + 2);
    value = reshape(numbers(at + 3:last), numbers(at + 2), numbers(at + 1))';
    if numbers(at) == 2
      value = char(value);
    end
    values{end + 1} = value;
    at = last + 1;
  end
end

function reply(mark, values)
  numbers = [];
  for k = 1:numel(values)
    value = values{k};
    if isempty(value)
      value = [];
    end
    kind = 2 * ischar(value) + islogical(value);
    if ~(isreal(value) && ismatrix(value) && numel(value) <= 50000)
      kind = 3;
      sides = sprintf('x%d', size(value));
      value = ['a ' sides(2:end) ' ' class(value)];
    end
    numbers = [numbers, kind, size(value), full(double(reshape(value', 1, [])))];
  end
  fprintf(stdout(), '\n%s%s\n', mark, sprintf(' %.17g', numbers));
  fflush(stdout());
end
