pragma circom 2.0.0;

// Few turns of a loop, each with an inversion or a long power.
template Main() {
    signal input divide;
    signal output out;
    var x = 3;
    for (var i = 0; i < 400; i++) {
        if (divide) x = 5 / x + 1;
        else x = x ** 1000003;
    }
    out <-- x;
}

component main = Main();
