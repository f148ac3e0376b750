module snarkplug/splug

go 1.19
