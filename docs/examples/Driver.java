import java.util.Scanner;

/** Calls a student's function with the number of disks from standard input. */
public class Driver {
    public static void main(String[] arguments) {
        Hanoi.hanoi(new Scanner(System.in).nextInt(), 'A', 'C', 'B');
    }
}
