pragma circom 2.0.0;

// The length of the loop depends on an input, so a tape needs a sample and has guards.
template Main() {
    signal input turns;
    signal input multiplicationFactor;
    signal output product;
    var value = 1;
    for (var i = 0; i != turns; i++) {
        value = value * multiplicationFactor + i;
    }
    assert(multiplicationFactor != 13);
    product <-- value;
}

component main = Main();
