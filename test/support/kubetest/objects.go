package kubetest

import (
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"
)

// A collection is the objects of one kind. They are kept as JSON, so that serving
// one is only a copy.
type collection struct {
	kind    Kind
	objects map[string][]byte // by namespace/name
	// events has every change, in order.
	events []event
	// oldest is the first resourceVersion from which a watch or a list can go on.
	oldest int
	// lists has the snapshots that continue tokens point into.
	lists []snapshot
}

type event struct {
	version int
	kind    watch.EventType
	object  []byte
}

// A snapshot is a collection's objects at one resourceVersion, in order.
type snapshot struct {
	version int
	objects [][]byte
}

// Put creates or replaces an object, whose kind must be installed. It returns a
// shallow copy with the new resourceVersion, as the server now has it.
func (s *Server) Put(object map[string]any) (stored map[string]any) {
	kind, key := identify(object)
	s.change(func() {
		c, change := s.installed(kind), watch.Added
		if c.objects[key] != nil {
			change = watch.Modified
		}
		stored, c.objects[key] = s.record(c, change, object)
	})
	return stored
}

// Delete deletes the object of this one's kind, namespace and name, which must exist.
func (s *Server) Delete(object map[string]any) {
	kind, key := identify(object)
	s.change(func() { s.delete(s.installed(kind), key) })
}

// Objects returns a copy of every object, in no order.
func (s *Server) Objects() (all []map[string]any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.kinds {
		for _, encoded := range c.objects {
			all = append(all, decode(encoded))
		}
	}
	return all
}

func (s *Server) delete(c *collection, key string) {
	last := c.objects[key]
	if last == nil {
		panic("kubetest: there is no " + c.kind.Name + " " + key)
	}
	delete(c.objects, key)
	s.record(c, watch.Deleted, decode(last))
}

// record gives a copy of an object the next resourceVersion, and adds its event.
func (s *Server) record(c *collection, change watch.EventType, object map[string]any) (stored map[string]any, encoded []byte) {
	s.version++
	metadata := maps.Clone(object["metadata"].(map[string]any))
	metadata["resourceVersion"] = strconv.Itoa(s.version)
	stored = maps.Clone(object)
	stored["metadata"] = metadata

	encoded = encode(stored)
	c.events = append(c.events, event{s.version, change, encoded})
	return stored, encoded
}

func (s *Server) snapshot(c *collection) snapshot {
	now := snapshot{version: s.version}
	for _, key := range slices.Sorted(maps.Keys(c.objects)) {
		now.objects = append(now.objects, c.objects[key])
	}
	return now
}

func (c *collection) eventsAfter(version int) []event {
	first, _ := slices.BinarySearchFunc(c.events, version+1, func(e event, version int) int { return e.version - version })
	return c.events[first:]
}

func identify(object map[string]any) (kind Kind, key string) {
	u := unstructured.Unstructured{Object: object}
	return Kind{u.GetAPIVersion(), u.GetKind()}, u.GetNamespace() + "/" + u.GetName()
}
