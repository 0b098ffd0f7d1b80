function [fits, row, col, score] = find_best_place_for_rotation(board, shape)
  fits = false;
  row = 0;
  col = 0;
  score = -1;
  for r = 1:size(board, 1) - size(shape, 1) + 1
    for c = 1:size(board, 2) - size(shape, 2) + 1
      [fits_here, score_here] = try_fit(get_board_slice(board, shape, r, c), shape);
      if fits_here && score_here >= score
        fits = true;
        row = r;
        col = c;
        score = score_here;
      end
    end
  end
end
