/** Plays the first free column from Helper.FIRST. A stored fingerprint depends on this very text. */
class FirstFree {
    int[] free;

    public void initializeBoard(int rows, int cols) {
        free = new int[cols];
        java.util.Arrays.fill(free, rows);
    }

    public int getComputerMove() {
        int col = Helper.FIRST;
        while (free[col] == 0) {
            col = (col + 1) % free.length;
        }
        return col;
    }

    public void moveX(int col) { free[col]--; }
    public void moveO(int col) { free[col]--; }
    public void setComputerX() {}
    public void setComputerO() {}
    public void setPly(int ply) {}
    public void useAlphaBeta(boolean on) {}
}
