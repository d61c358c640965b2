// Package simulation runs many composites at once against the real planning
// code, over a model of the API server, Crossplane, a provider and the cloud.
//
// A seed decides a small world, the faults that it suffers and the order of all
// that happens. After every write, no two ranges that a provider has created or
// may create overlap, nothing that it has touched is paused or renumbered, and
// no update changes the cloud's zones, or its ranges but for a growth. Once the faults
// stop, the world must come to rest with every resource, network edit and growth through
// that fits, and with the author's management policies. limits_test.go has what is left out.
//
// Each kind, in each scope, has a cache that lags by itself, and a reconcile lists
// each at its own moment. In every second world, those that wait share the next read
// and may keep off each other's picks. Nothing binds before what it refers to is there,
// or while the cloud can't be read, and no pin is refused for an automatic proposal.
//
// In every fifth world the cloud has ranges that no read shows, and refuses what overlaps
// them. The provider then works in the background and reports in its conditions, as upjet does.
// A range may move after a failed create, or be withdrawn after a failed update, but only for
// a reason, and the old one counts for as long as a retry may carry it. At rest, every range
// that has room is in the cloud, and the spec agrees with that.
//
// To see the story of one seed:
//
//	go test ./test/simulation -run TestSeeds -v -first 17 -seeds 1
package simulation
