package gnark

import (
	"bytes"
	"encoding/json"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/logger"

	"snarkplug/splug"
)

var log2Constraints = flag.Int("log2", 16, "the benchmark has 2^N constraints")

// measure reports the medians of the whole call and of the part that prove says was not the
// solver's. Each proof has a new witness and is verified. The first few are not counted.
func measure(b *testing.B, s setup, warmUps int, prove func(witness.Witness) (groth16.Proof, time.Duration)) {
	var whole, unsolved []time.Duration
	once := func() {
		full := s.witness(b)
		start := time.Now()
		proof, part := prove(full)
		whole, unsolved = append(whole, time.Since(start)), append(unsolved, part)
		must(b, s.verify(proof, full))
	}
	for range warmUps {
		once()
	}
	for b.Loop() {
		once()
	}
	for unit, times := range map[string][]time.Duration{"ms/call": whole, "ms/without-solver": unsolved} {
		counted := slices.Sorted(slices.Values(times[warmUps:]))
		b.ReportMetric(counted[len(counted)/2].Seconds()*1e3, unit)
	}
}

// timeInLog is the time after the solver, as gnark's prover logs it.
func timeInLog(b *testing.B, log *bytes.Buffer) time.Duration {
	for decoder := json.NewDecoder(log); ; {
		var line struct {
			Message string
			Took    float64 // In milliseconds.
		}
		must(b, decoder.Decode(&line))
		if line.Message == "prover done" {
			return time.Duration(line.Took * float64(time.Millisecond))
		}
	}
}

// BenchmarkProve compares gnark's prover with each plugin, on full-width constraints over BN254.
// The plugins' times include their verification of each proof.
func BenchmarkProve(b *testing.B) {
	s := quickSetup(b, chain{links: 1<<*log2Constraints - 2})
	if count := s.circuit.GetNbConstraints(); count != 1<<*log2Constraints {
		b.Fatalf("the circuit has %d constraints", count)
	}
	for _, plugin := range plugins() {
		b.Run(plugin, func(b *testing.B) {
			device := open(b, plugin, splug.Options{})
			info, err := device.Info()
			must(b, err)
			start := time.Now()
			prover := s.load(b, device)
			loading := time.Since(start)
			measure(b, s, info.Lanes, func(full witness.Witness) (groth16.Proof, time.Duration) {
				proof, timings, err := prover.ProveTimed(full)
				must(b, err)
				return proof, timings.Prove + timings.Verify
			})
			b.ReportMetric(loading.Seconds(), "s/load")
		})
	}
	b.Run("gnark", func(b *testing.B) {
		var log bytes.Buffer
		defer logger.Set(logger.Logger())
		const debugLevel = 0
		logger.Set(logger.Logger().Output(&log).Level(debugLevel))
		measure(b, s, 1, func(full witness.Witness) (groth16.Proof, time.Duration) {
			log.Reset()
			proof, err := groth16.Prove(s.circuit, s.provingKey, full)
			must(b, err)
			return proof, timeInLog(b, &log)
		})
	})
}
