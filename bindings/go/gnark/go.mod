module snarkplug/gnark

go 1.25.7

require (
	github.com/consensys/gnark v0.15.0
	github.com/consensys/gnark-crypto v0.20.1
	snarkplug/splug v0.0.0
)

replace snarkplug/splug => ../
