function [slice, end_row, end_col] = get_board_slice(board, shape, row, col)
  end_row = row + size(shape, 1) - 1;
  end_col = col + size(shape, 2) - 1;
  slice = [];
  if row >= 1 && col >= 1 && end_row <= size(board, 1) && end_col <= size(board, 2)
    slice = board(row:end_row, col:end_col);
  end
end
