classdef plyground_handle
  % Handles of things drawn, whose properties are read and set with a dot, as in MATLAB.
  properties
    numbers = []
  end

  methods
    function self = plyground_handle(numbers)
      self.numbers = numbers;
    end

    function numbers = double(self)
      numbers = self.numbers;
    end

    function same = eq(left, right)
      same = double(left) == double(right);
    end

    function none = isempty(self)
      none = isempty(self.numbers);
    end

    function joined = horzcat(varargin)
      joined = plyground_handle(cell2mat(cellfun(@double, varargin, 'UniformOutput', false)));
    end

    function value = subsref(self, path)
      if strcmp(path(1).type, '.')
        value = plyground_graphics('get', self, path(1).subs);
      else
        value = plyground_handle(self.numbers(path(1).subs{:}));
      end
      if numel(path) > 1
        value = subsref(value, path(2:end));
      end
    end

    function self = subsasgn(self, path, value)
      if numel(path) > 1
        inner = subsasgn(subsref(self, path(1)), path(2:end), value);
        if strcmp(path(1).type, '.') && isnumeric(inner)
          plyground_graphics('set', self, path(1).subs, inner);
        end
      elseif strcmp(path.type, '.')
        plyground_graphics('set', self, path.subs, value);
      else
        self.numbers(path.subs{:}) = double(value);
      end
    end
  end
end
