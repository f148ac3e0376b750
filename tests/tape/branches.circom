pragma circom 2.0.0;
// All that the tracer handles without a sample.

function compare(a, b) {
    for (var i = 3; i >= 0; i--) {
        if (((a >> i) & 1) > ((b >> i) & 1)) return 1;
        if (((a >> i) & 1) < ((b >> i) & 1)) return 2;
    }
    return 0;
}

function nested(a, b, c) {
    var sum[2] = [a, 1];
    if (a > b) {
        if (c == 2) { sum[0] = 7; return sum; }
        sum[1] = compare(b, c);
    } else if (b != 0) {
        sum[0] += a % b;
        if (sum[0] == 3) { assert(c != 5); return sum; }
    }
    sum[1] += c;
    return sum;
}

function search(x, low, depth) {
    if (depth == 0) return low;
    var middle = low + (1 << (depth - 1));
    var found;
    if (x < middle) found = search(x, low, depth - 1);
    else found = search(x, middle, depth - 1);
    return found;
}

template Square() {
    signal input in;
    signal output out;
    assert(in != 6);
    out <== in * in;
}

template Main() {
    signal input a, b, c;
    signal output out[11];
    var pair[2] = nested(a, b, c);
    out[0] <-- pair[0];
    out[1] <-- pair[1];
    out[2] <-- search(a + b, 0, 4);

    var table[4] = [a, 10, b * c, 12];
    table[c & 3] = table[a % 4] + table[table[b & 3] & 1];
    for (var i = 0; i < 4; i++) out[3 + i] <-- table[i];
    out[7] <-- compare(table[b % 3], c);

    component square = Square();
    if (a == c) {
        log(b);
        square.in <-- b;
    } else {
        square.in <-- a + c;
    }
    out[8] <== square.out;
    out[9] <-- b == 1 ? a \ c : 0;

    // A comparison has no bit 1, and neither has its negation.
    out[10] <-- ((((c & 7) ^ (a == b)) >> 1) & 1) + ((((c & 7) ^ (a != b)) >> 1) & 1);
}

component main = Main();
