// Package simulation runs many composites at once against the real planning
// code, over a model of the API server, Crossplane and a provider.
//
// A seed decides a small world, the faults that it suffers and the order of all
// that happens. After every write, no two ranges that a provider may act on
// overlap, and none has changed. Once the faults stop, the world must come to
// rest with every resource bound that fits.
//
// To see the story of one seed:
//
//	go test ./test/simulation -run TestSeeds -v -first 17 -seeds 1
package simulation
