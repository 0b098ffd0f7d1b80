function board = make_board(row_count, col_count)
  board = repmat(' ', row_count, col_count);
end
