package wire

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/internal/codec"
	"function-gke/internal/fleet"
)

// A read is the required resources of one request. Any goroutine may ask it.
type read struct {
	// objects is by the keys of the queries.
	objects map[string][]map[string]any
	// picks are those of all who share it.
	picks *Picks

	mu sync.Mutex
	// ledgers is by the keys of the lists that each has.
	ledgers map[string]*fleet.Ledger
}

func (c Call) read() (*read, error) {
	r := &read{objects: map[string][]map[string]any{}, picks: NewPicks(), ledgers: map[string]*fleet.Ledger{}}
	extra := c.req.GetExtraResources() //nolint:staticcheck // Crossplane 1 has no other.
	for _, fetched := range []map[string]*fnv1.Resources{c.req.GetRequiredResources(), extra} {
		for key, resources := range fetched {
			if _, done := r.objects[key]; done || !strings.HasPrefix(key, fleet.KeyPrefix) {
				continue
			}
			objects, err := codec.Objects(resources)
			if err != nil {
				return nil, fmt.Errorf("%w: %s: %w", ErrUnreadableFleet, strings.TrimPrefix(key, fleet.KeyPrefix), err)
			}
			r.objects[key] = objects
		}
	}
	return r, nil
}

// has tells "not fetched yet", a missing key, from "none exist", an empty one.
func (r *read) has(query fleet.Query) bool {
	_, fetched := r.objects[query.Key()]
	return fetched
}

func (r *read) hasAll(queries []fleet.Query) bool {
	return !slices.ContainsFunc(queries, func(query fleet.Query) bool { return !r.has(query) })
}

func (r *read) hasKeys(keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool {
		_, fetched := r.objects[key]
		return !fetched
	})
}

func (r *read) records(query fleet.Query) []*fleet.Record {
	return fleet.Records(fleet.Required, r.objects[query.Key()])
}

// ledger answers the queries, with another read's help for names that this one lacks.
// All who ask for the same lists share the work of indexing them.
func (r *read) ledger(queries []fleet.Query, other *read) *fleet.Ledger {
	var lists []fleet.Query
	var keys []string
	var named []*fleet.Record
	for _, query := range queries {
		switch {
		case query.IsList():
			lists, keys = append(lists, query), append(keys, query.Key())
		case r.has(query):
			named = append(named, r.records(query)...)
		default:
			named = append(named, other.records(query)...)
		}
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	key := strings.Join(keys, "\n")
	if r.ledgers[key] == nil {
		var records []*fleet.Record
		for _, query := range lists {
			records = append(records, r.records(query)...)
		}
		r.ledgers[key] = fleet.New(records...)
	}
	return r.ledgers[key].With(named...)
}
