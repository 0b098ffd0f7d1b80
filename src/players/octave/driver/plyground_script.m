function plyground_script(name, varargin)
  % Runs a script or a function from a workspace of its own, which a script may clear.
  feval(name, varargin{:});
end
