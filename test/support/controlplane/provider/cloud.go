//go:build e2e

package provider

import (
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"function-gke/test/support/gcptest"
)

// A Verb is what the provider did to a resource in the cloud.
type Verb string

// The verbs.
const (
	Create Verb = "Create"
	Update Verb = "Update"
	Delete Verb = "Delete"
	// Refuse is an update that the provider wanted, but didn't send, as it would
	// change an immutable field.
	Refuse Verb = "Refuse"
)

// A Request is an entry of the cloud's log.
type Request struct {
	Verb Verb
	// Changes are those of an update.
	Changes []Change
}

func (r Request) String() string { return fmt.Sprint(r.Verb, r.Changes) }

// A Cloud stands in for GCP. It keeps each resource under its ID, with the
// fields of a forProvider whose blocks are objects.
type Cloud struct {
	// Gates hold back the creates and updates in some projects.
	Gates gcptest.Gates

	// writing is held from the judging of a request to its end, so that two can't both take one range.
	writing sync.Mutex

	mu        sync.Mutex
	resources map[string]map[string]any
	log       map[string][]Request
	networks  map[string]string                    // by ID
	held      map[string]map[string][]gcptest.Held // by network and ID
}

func newCloud() *Cloud {
	return &Cloud{
		resources: map[string]map[string]any{}, log: map[string][]Request{},
		networks: map[string]string{}, held: map[string]map[string][]gcptest.Held{},
	}
}

// Seed adds a resource that something other than the provider made. Nil removes it.
func (c *Cloud) Seed(id string, fields map[string]any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(id, runtime.DeepCopyJSON(fields))
}

// Get returns a copy of a resource, or nil if there is none.
func (c *Cloud) Get(id string) map[string]any {
	c.mu.Lock()
	defer c.mu.Unlock()
	return runtime.DeepCopyJSON(c.resources[id])
}

// Requests returns what the provider has done to a resource, oldest first, with the requests that were refused for a range.
func (c *Cloud) Requests(id string) []Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.log[id])
}

// send logs a request, and leaves the resource with these fields. Nil removes it.
func (c *Cloud) send(id string, request Request, fields map[string]any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.log[id] = append(c.log[id], request)
	c.put(id, runtime.DeepCopyJSON(fields))
}

// refuse logs a refused update, but not its retries.
func (c *Cloud) refuse(id string, changes []Change) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if log := c.log[id]; len(log) == 0 || !slices.Equal(log[len(log)-1].Changes, changes) {
		c.log[id] = append(log, Request{Verb: Refuse, Changes: changes})
	}
}
