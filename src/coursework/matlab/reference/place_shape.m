function board = place_shape(board, shape, row, col)
  [slice, end_row, end_col] = get_board_slice(board, shape, row, col);
  slice(shape ~= ' ') = shape(shape ~= ' ');
  board(row:end_row, col:end_col) = slice;
end
