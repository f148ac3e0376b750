pragma circom 2.0.0;
// What the tracer leaves to its samples: a loop on a, a recursion on b, and indices c.

function sum_to(n) {
    if (n == 0) return 0;
    return n + sum_to(n - 1);
}

function from_row(a, b, i) {
    var rows[2][2] = [[a, 1], [b, 2]];
    var row[2];
    if (i < 2) row = rows[i];
    return row[0] * 3 + row[1];
}

template Main() {
    signal input a, b, c;
    signal output out[4];
    var turns = 0;
    var total = c;
    while (turns < a) {
        if (total & 1) total = 3 * total + b;
        else total = total >> 1;
        turns++;
    }
    out[0] <-- total + turns;
    out[1] <-- sum_to(2 * b);
    var primes[8] = [2, 3, 5, 7, 11, 13, 17, a];
    out[2] <-- primes[c];
    out[3] <-- from_row(a, b, c \ 4);
}

component main = Main();
