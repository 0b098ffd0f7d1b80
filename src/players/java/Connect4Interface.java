/** What a Connect Four entry implements. X moves first. */
public interface Connect4Interface {
    /** Makes a new, empty board. */
    void initializeBoard(int rows, int cols);

    /** Drops a coin of X. */
    void moveX(int col);

    /** Drops a coin of O. */
    void moveO(int col);

    /** The program plays X. */
    void setComputerX();

    /** The program plays O. */
    void setComputerO();

    /** Prints the board. */
    void displayBoard();

    /** Reads a column from the keyboard. */
    int getHumanMove();

    /** Whether X has four in a line. */
    boolean isWinX();

    /** Whether O has four in a line. */
    boolean isWinO();

    /** Whether the board is full and nobody has won. */
    boolean isTie();

    /** Chooses a column without playing it: the caller then calls moveX or moveO. */
    int getComputerMove();

    /** Sets the search depth. */
    void setPly(int ply);

    /** Turns alpha-beta pruning on or off. */
    void useAlphaBeta(boolean on);
}
