function [newBoard, numReversed] = placeNewDisk(board, r, c, color)
  % Plays color at (r, c), if that is legal.
  newBoard = board;
  numReversed = 0;
  if board(r, c) ~= -1
    return
  end
  for step = [-1 -1 -1 0 0 1 1 1; -1 0 1 -1 1 -1 0 1]
    count = countReversed(board, r, c, color, step(1), step(2));
    for k = 1:count
      newBoard(r + k * step(1), c + k * step(2)) = color;
      newBoard(r, c) = color;
    end
    numReversed = numReversed + count;
  end
end
