pragma circom 2.2.0;

bus Point() {
    signal x;
    signal y;
}

bus Path(n) {
    Point() points[n];
    signal weights[2];
}

template Main() {
    input Path(2) path;
    input Point() q[2];
    signal input k;
    signal output out[2];
    out[0] <== path.points[0].x * path.points[1].y + 3 * path.weights[1] + 5 * q[1].x;
    out[1] <== path.points[0].y * q[0].y + 7 * path.points[1].x + 11 * k;
}

component main = Main();
