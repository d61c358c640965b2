package simulation

import (
	"slices"
	"strconv"
	"time"
)

// A snapshot is every object of a kind at one moment. Names are unique across
// namespaces.
type snapshot []*object

func (s snapshot) get(name string) *object {
	if i := slices.IndexFunc(s, func(o *object) bool { return o.name == name }); i >= 0 {
		return s[i]
	}
	return nil
}

func (s snapshot) without(name string) snapshot {
	return slices.DeleteFunc(slices.Clone(s), func(o *object) bool { return o.name == name })
}

// An apiServer keeps each kind's history, which is what a cache replays.
type apiServer struct {
	history [kinds][]snapshot
	// version is the last one given out. No object ever has the version "1".
	version int
}

func newAPIServer() *apiServer {
	return &apiServer{history: [kinds][]snapshot{{nil}, {nil}, {nil}}, version: 1}
}

func (a *apiServer) list(k kind) snapshot { return a.history[k][len(a.history[k])-1] }

func (a *apiServer) all() snapshot {
	return slices.Concat(a.list(cluster), a.list(subnetwork), a.list(network))
}

// current returns what is stored under an object's name, or nil.
func (a *apiServer) current(o *object) *object { return a.list(o.kind).get(o.name) }

// has reports whether the object is still there, and not another by its name.
func (a *apiServer) has(o *object) bool {
	stored := a.current(o)
	return stored != nil && stored.uid == o.uid
}

// apply is a server-side apply. It returns the stored object, or nil on a conflict.
func (a *apiServer) apply(manager managers, applied object, version string, now time.Time) *object {
	stored := a.current(&applied)
	if stored == nil { // A create ignores the version.
		applied.uid, applied.created, applied.past = a.version, now.Truncate(time.Second), &past{}
		applied.fields = fields{}.apply(manager, applied.fields)
		return a.put(applied)
	}
	if version != "" && version != strconv.Itoa(stored.version) {
		return nil
	}
	changed := *stored
	changed.owner, changed.part, changed.fields = applied.owner, applied.part, stored.fields.apply(manager, applied.fields)
	if changed.fields.equal(stored.fields) {
		return stored
	}
	return a.put(changed)
}

func (a *apiServer) put(o object) *object {
	a.version++
	o.version, o.reading, o.asObserved, o.asRequired = a.version, o.fields.read(o.kind), nil, nil
	a.history[o.kind] = append(a.history[o.kind], append(a.list(o.kind).without(o.name), &o))
	return &o
}

func (a *apiServer) remove(o *object) {
	a.version++
	a.history[o.kind] = append(a.history[o.kind], a.list(o.kind).without(o.name))
}

// A cache is one kind's. It applies the writes late, but in order.
type cache struct {
	api     *apiServer
	kind    kind
	applied int
}

func (c *cache) list() snapshot { return c.api.history[c.kind][c.applied] }

func (c *cache) lag() int { return len(c.api.history[c.kind]) - 1 - c.applied }
