/* Calls a student's function with the number of disks from standard input. */
#include <stdio.h>

void hanoi(int disks, char source, char target, char spare);

int main(void) {
    int disks;
    if (scanf("%d", &disks) != 1) return 2;
    hanoi(disks, 'A', 'C', 'B');
    return 0;
}
