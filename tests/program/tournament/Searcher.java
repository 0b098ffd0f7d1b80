import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A right entry in a student's manner. The tests make others from it by substitution. */
public class Connect4Group1 implements Connect4Interface {
    private static final int WIN = 1000000;
    private static final int[] WORTH = {0, 1, 10, 50};
    private static final int[][] LINES = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    private final Random random = new Random();
    private int rows, cols, coins, ply, computer;
    private int[][] board;
    private int[] heights;
    private boolean prunes;

    /** Chooses the first of the best columns. */
    public int getComputerMove() {
        List<Integer> best = new ArrayList<>();
        int alpha = -2 * WIN;
        for (int col : order()) {
            int value = valueOf(col, computer, ply, alpha, 2 * WIN);
            if (value > alpha) {
                alpha = value;
                best.clear();
            }
            if (value == alpha) {
                best.add(col);
            }
        }
        return best.get(0);
    }

    /** The open columns, in the order in which they are tried. */
    private List<Integer> order() {
        List<Integer> open = new ArrayList<>();
        for (int col = 0; col < cols; col++) {
            if (heights[col] < rows) {
                open.add(col);
            }
        }
        return open;
    }

    /** What a coin in that column is worth to its side. */
    private int valueOf(int col, int side, int depth, int alpha, int beta) {
        if (makesFour(heights[col], col, side)) {
            return WIN + depth;
        }
        drop(col, side);
        int value = -search(3 - side, depth - 1, -beta, -alpha);
        board[--heights[col]][col] = 0;
        coins--;
        return value;
    }

    /** Negamax. */
    private int search(int side, int depth, int alpha, int beta) {
        if (coins == rows * cols) {
            return 0;
        }
        if (depth <= 0) {
            return evaluate(side);
        }
        int best = -2 * WIN;
        for (int col : order()) {
            best = Math.max(best, valueOf(col, side, depth, alpha, beta));
            alpha = Math.max(alpha, best);
            if (prunes && alpha >= beta) {
                break;
            }
        }
        return best;
    }

    /** Scores every line of four cells that only one side has coins in. */
    private int evaluate(int side) {
        int value = 0;
        for (int[] line : LINES) {
            for (int row = 0; row + 3 * line[0] < rows; row++) {
                for (int col = Math.max(0, -3 * line[1]); col < Math.min(cols, cols - 3 * line[1]); col++) {
                    int own = 0, other = 0;
                    for (int step = 0; step < 4; step++) {
                        int coin = board[row + step * line[0]][col + step * line[1]];
                        own += coin == side ? 1 : 0;
                        other += coin == 3 - side ? 1 : 0;
                    }
                    value += other == 0 ? WORTH[own] : own == 0 ? -WORTH[other] : 0;
                }
            }
        }
        return value;
    }

    /** Whether a coin in that cell is, or would be, one of four. */
    private boolean makesFour(int row, int col, int side) {
        for (int[] line : LINES) {
            if (run(row, col, line[0], line[1], side) + run(row, col, -line[0], -line[1], side) >= 3) {
                return true;
            }
        }
        return false;
    }

    /** The unbroken coins next to a cell. */
    private int run(int row, int col, int up, int right, int side) {
        row += up;
        col += right;
        boolean inside = row >= 0 && row < rows && col >= 0 && col < cols;
        return inside && board[row][col] == side ? 1 + run(row, col, up, right, side) : 0;
    }

    /** Whether that side has four in a line. */
    private boolean hasWon(int side) {
        for (int cell = 0; cell < rows * cols; cell++) {
            if (board[cell / cols][cell % cols] == side && makesFour(cell / cols, cell % cols, side)) {
                return true;
            }
        }
        return false;
    }

    /** Plays a coin. */
    private void drop(int col, int side) {
        board[heights[col]++][col] = side;
        coins++;
    }

    /** Makes an empty board. */
    public void initializeBoard(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
        board = new int[rows][cols];
        heights = new int[cols];
    }

    public void setPly(int ply) { this.ply = ply; }
    public void useAlphaBeta(boolean on) { prunes = on; }
    public void moveX(int col) { drop(col, 1); }
    public void moveO(int col) { drop(col, 2); }
    public void setComputerX() { computer = 1; }
    public void setComputerO() { computer = 2; }
    public boolean isWinX() { return hasWon(1); }
    public boolean isWinO() { return hasWon(2); }
    public boolean isTie() { return coins == rows * cols; }
    public void displayBoard() {}
    public int getHumanMove() { return 0; }
}
