pragma circom 2.0.0;

// It prints, has an array among its inputs, and traps when the divisor is 0.
template Main() {
    signal input pair[2];
    signal input divisor;
    signal output rest;
    log("sum", pair[0] + pair[1]);
    rest <-- pair[0] % divisor;
}

component main = Main();
