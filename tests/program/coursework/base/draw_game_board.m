function ax = draw_game_board(board, fig)
  colors = [1 1 1; 0 1 1; 0 0 1; 1 0.5 0; 1 1 0; 0 1 0; 0.5 0 0.5; 1 0 0];
  clf(fig);
  ax = axes(fig);
  [height, width] = size(board);
  for r = 1:height
    for c = 1:width
      color = colors(' IJLOSTZ' == board(r, c), :);
      rectangle(ax, 'Position', [c, height - r, 1, 1], 'FaceColor', color);
    end
  end
  axis(ax, 'equal');
end
