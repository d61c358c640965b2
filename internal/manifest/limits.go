package manifest

import "fmt"

// The limits, which docs/cli.md states. Memory goes by values more than by
// bytes: a parsed one takes 160 bytes, and writing it takes several times that.
const (
	maxJSONBytes   = 2 << 30
	maxYAMLBytes   = 512 << 20
	maxYAMLMarks   = 20_000_000
	maxObjectBytes = 16 << 20
	maxValues      = 100_000
	maxDepth       = 100
	maxAliasBytes  = 64 << 20

	// lookAhead is how much text may be held back to learn what it is.
	lookAhead = 256 << 10
)

var (
	errFileSize   = fmt.Errorf("the file is larger than the limit of %d MiB for YAML, or %d GiB for JSON; split it, or use kubectl's -o json", maxYAMLBytes>>20, maxJSONBytes>>30)
	errMarks      = fmt.Errorf("the file has more than the limit of %d million of the marks %s for YAML; split it, or use kubectl's -o json", maxYAMLMarks/1_000_000, yamlMarks)
	errObjectSize = fmt.Errorf("a document or List item is larger than the limit of %d values or %d MiB, with any aliases written out", maxValues, maxObjectBytes>>20)
	errDepth      = fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
	errAliases    = fmt.Errorf("its YAML aliases expand past the limit of %d MiB for a file", maxAliasBytes>>20)
)
