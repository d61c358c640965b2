package simulation

import (
	"slices"
	"strconv"
	"time"
)

// A snapshot is every object of a CRD at one moment. Names are unique across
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

// An apiServer keeps each CRD's history, which is what a cache replays.
type apiServer struct {
	installed []crd
	history   map[crd][]snapshot
	// version is the last one given out. No object ever has the version "1".
	version int
}

func newAPIServer(installed []crd) *apiServer {
	a := &apiServer{installed: installed, history: map[crd][]snapshot{}, version: 1}
	for _, d := range installed {
		a.history[d] = []snapshot{nil}
	}
	return a
}

func (a *apiServer) list(d crd) snapshot { return a.history[d][len(a.history[d])-1] }

func (a *apiServer) all() snapshot {
	var all snapshot
	for _, d := range a.installed {
		all = append(all, a.list(d)...)
	}
	return all
}

// current returns what is stored under an object's name, or nil.
func (a *apiServer) current(o *object) *object { return a.list(o.crd()).get(o.name) }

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
	changed.pins = applied.pins
	return a.put(changed)
}

func (a *apiServer) put(o object) *object {
	a.version++
	o.version, o.reading, o.asManifest = a.version, o.fields.read(o.kind), nil
	earlier := a.current(&o)
	if earlier == nil || !earlier.fields.hasSameSpec(o.fields) {
		o.generation++
	}
	o.everRefused = o.knownRefusals(earlier)
	a.history[o.crd()] = append(a.history[o.crd()], append(a.list(o.crd()).without(o.name), &o))
	return &o
}

func (a *apiServer) remove(o *object) {
	a.version++
	a.history[o.crd()] = append(a.history[o.crd()], a.list(o.crd()).without(o.name))
}
