import java.util.Scanner;

/**
 * A starter entry that wins if it can, blocks if it must, and otherwise keeps near the centre. Put your
 * group's number in the class's name, and make getComputerMove cleverer. Columns count from 0.
 *
 * <p>Try it: {@code plyground tournament check java:c4Group0.java}
 *
 * <p>Face it: {@code plyground connect4 play --o java:c4Group0.java}
 */
public class Connect4Group0 implements Connect4Interface {
    private static final char EMPTY = '.';
    private static final int[][] LINES = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

    private final Scanner keyboard = new Scanner(System.in);
    private int rows;
    private int cols;
    /** By row and column; row 0 is the bottom. */
    private char[][] board;
    private int[] heights;
    private char computer = 'O';
    /** For your search: how many plies to look ahead, and whether to prune. */
    private int ply;
    private boolean alphaBeta;

    @Override
    public void initializeBoard(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
        heights = new int[cols];
        board = new char[rows][cols];
        for (char[] row : board) {
            java.util.Arrays.fill(row, EMPTY);
        }
    }

    @Override
    public void moveX(int col) {
        board[heights[col]++][col] = 'X';
    }

    @Override
    public void moveO(int col) {
        board[heights[col]++][col] = 'O';
    }

    @Override
    public void setComputerX() {
        computer = 'X';
    }

    @Override
    public void setComputerO() {
        computer = 'O';
    }

    @Override
    public void setPly(int ply) {
        this.ply = ply;
    }

    @Override
    public void useAlphaBeta(boolean on) {
        alphaBeta = on;
    }

    @Override
    public void displayBoard() {
        for (int row = rows - 1; row >= 0; row--) {
            System.out.println(board[row]);
        }
    }

    @Override
    public int getHumanMove() {
        System.out.print("Your column, from 0: ");
        return keyboard.nextInt();
    }

    @Override
    public boolean isWinX() {
        return hasFour('X');
    }

    @Override
    public boolean isWinO() {
        return hasFour('O');
    }

    @Override
    public boolean isTie() {
        for (int height : heights) {
            if (height < rows) {
                return false;
            }
        }
        return !isWinX() && !isWinO();
    }

    @Override
    public int getComputerMove() {
        int best = -1;
        for (int col = 0; col < cols; col++) {
            if (heights[col] < rows && (best < 0 || worth(col) > worth(best))) {
                best = col;
            }
        }
        return best;
    }

    private int worth(int col) {
        if (makesFour(heights[col], col, computer)) {
            return 2000;
        }
        if (makesFour(heights[col], col, computer == 'X' ? 'O' : 'X')) {
            return 1000;
        }
        return -Math.abs(2 * col + 1 - cols);
    }

    private boolean hasFour(char side) {
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                if (board[row][col] == side && makesFour(row, col, side)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a coin of that side in that cell is, or would be, one of four in a line. */
    private boolean makesFour(int row, int col, char side) {
        for (int[] line : LINES) {
            if (run(row, col, line[0], line[1], side) + run(row, col, -line[0], -line[1], side) >= 3) {
                return true;
            }
        }
        return false;
    }

    /** The unbroken coins of that side next to a cell, in one direction. */
    private int run(int row, int col, int up, int right, char side) {
        int nextRow = row + up;
        int nextCol = col + right;
        boolean inside = nextRow >= 0 && nextRow < rows && nextCol >= 0 && nextCol < cols;
        return inside && board[nextRow][nextCol] == side ? 1 + run(nextRow, nextCol, up, right, side) : 0;
    }
}
