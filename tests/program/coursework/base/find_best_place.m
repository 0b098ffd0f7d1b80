function [fits, row, col, turns] = find_best_place(board, shape)
  fits = false;
  row = 0;
  col = 0;
  turns = 0;
  best = -Inf;
  for k = 0:3
    [fits_here, r, c, score] = find_best_place_for_rotation(board, rot90(shape, -k));
    if fits_here && score > best
      fits = true;
      row = r;
      col = c;
      turns = k;
      best = score;
    end
  end
end
