% Plots the bound on the residual of the series of ln(1+x).
n = 1:25;
figure;
hold on;
for x = [0.2 0.5 0.8]
  plot(n, x .^ (n + 1) ./ (n + 1));
end
title('The bound by the number of terms');
xlabel('n');
ylabel('bound');
legend('x = 0.2', 'x = 0.5', 'x = 0.8');
figure;
x = 0.01:0.01:0.99;
plot(x, x .^ 6 / 6);
title('The bound after five terms');
xlabel('x');
ylabel('bound after five terms');
