function [result, n] = myLn(x, threshold)
  % Sums the series of ln(1+x) until the bound is below the threshold.
  result = x;
  n = 1;
  while x^(n + 1) / (n + 1) >= threshold
    n = n + 1;
    result = result - (-x)^n / n;
  end
end
