function [fits, score] = try_fit(slice, shape)
  fits = ~isempty(slice) && ~nnz(slice ~= ' ' & shape ~= ' ');
  score = nnz(slice ~= ' ');
end
