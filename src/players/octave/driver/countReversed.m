function count = countReversed(board, r, c, color, dr, dc)
  % The course's own helper, for a hand-in that calls it and does not bring it.
  count = 0;
  r = r + dr;
  c = c + dc;
  while r >= 1 && c >= 1 && r <= size(board, 1) && c <= size(board, 2) && board(r, c) ~= -1
    if board(r, c) == color
      return
    end
    count = count + 1;
    r = r + dr;
    c = c + dc;
  end
  count = 0;
end
