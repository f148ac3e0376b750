pragma circom 2.0.0;

function descend(depth) {
    if (depth == 0) return 0;
    return descend(depth - 1) + 1;
}

function hoard(depth) {
    var room[20000];
    if (depth == 0) return 0;
    room[19999] = depth;
    return hoard(depth - 1) + room[19999];
}

// An input of -1 makes its part loop, recurse or take memory for ever.
template Main() {
    signal input loop;
    signal input recurse;
    signal input allocate;
    signal output out;
    var i = 0;
    while (i != loop) i++;
    log(i);
    out <-- i + descend(recurse) + hoard(allocate);
}

component main = Main();
