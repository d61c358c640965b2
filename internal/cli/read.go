package cli

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
	"function-gke/internal/gke"
	"function-gke/internal/manifest"
	"function-gke/internal/words"
)

// A reader reads the files of one command.
type reader struct {
	*streams
	documents manifest.Reader
	// unread has, for the path being read, the names of the resources whose
	// ranges aren't understood, by their kind.
	unread map[string][]string
}

func newReader(s *streams) *reader {
	warn := func(err error) { s.warn("%v", err) }
	return &reader{streams: s, documents: manifest.Reader{Stdin: s.in, Warn: warn}}
}

var foreignFields = manifest.NewFields(gke.ForeignPaths)

// each visits every document of a path, and counts them. An empty file is no error, but it is also what a failed
// command leaves behind, so it gets a warning. In a fleet an empty list gets none, as gcloud prints that when it has succeeded.
func (r *reader) each(path string, isFleet bool, visit func(manifest.Document) error) (int, error) {
	count, isExplained := 0, false
	r.unread = map[string][]string{}
	r.documents.Empty = func(file string, isList bool) {
		if !isList {
			r.warn("there are no resources in %s, which is empty; if a command was to write it, run that again", file)
		}
		if !isList || isFleet {
			isExplained = true
		}
	}
	defer func() { r.documents.Empty = nil }()
	err := r.documents.Read(path, func(d manifest.Document) error {
		count++
		if isMisspelled(d.Text("apiVersion"), d.Text("kind")) {
			r.warn("%s: the kind %s is unknown, so it is left alone; check its spelling", d.Place, words.Quote(d.Text("kind")))
		}
		if kind, name, isForeign := gke.Foreign(d.Select(foreignFields)); isForeign {
			r.skip(kind, name, d.Place)
		}
		return visit(d)
	})
	if err != nil {
		return 0, err
	}
	if count == 0 && !isExplained {
		r.warn("there are no resources in %s", pathName(path))
	}
	for _, kind := range slices.Sorted(maps.Keys(r.unread)) {
		r.warn("%s: %s isn't understood, so the ranges of %s are left out; list any that matter in the input's reserved",
			pathName(path), kind, words.List(r.unread[kind], 3, ", "))
	}
	return count, nil
}

func (r *reader) skip(kind, name string, place manifest.Place) {
	r.unread[kind] = append(r.unread[kind], words.Quote(cmp.Or(name, place.String())))
}

func pathName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

var kindName = regexp.MustCompile(`^[A-Za-z0-9]+$`)

// isMisspelled reports whether a kind of a known group can only be a mistake.
// The groups have many other kinds.
func isMisspelled(apiVersion, name string) bool {
	return name != "" && slices.ContainsFunc(gke.Kinds, func(kind *gke.Kind) bool {
		return strings.HasPrefix(apiVersion, kind.Group+"/") && name != kind.Name && (strings.EqualFold(name, kind.Name) || !kindName.MatchString(name))
	})
}

var fleetFields = manifest.NewFields(gke.ReadPathsWithCounts())

// readFleet keeps of each resource what the function or audit would read, which is a
// small part. If whole is set, it names the resources to keep all of.
func (r *reader) readFleet(source fleet.Source, paths []string, whole func(*gke.Resource) bool) ([]*fleet.Record, error) {
	var records []*fleet.Record
	var routers gcp.Routers
	// known counts the documents that are understood. One of GCP's may rightly hold no range, as an external address does.
	known := 0
	add := func(d manifest.Document) error {
		if !isKubernetesObject(d) {
			answer := d.Object()
			listed, unread, ok := gcp.Read(answer)
			if ok && gcp.IsPartial(answer) {
				r.warn("%s: GCP says that this list isn't whole, so ranges may be missing; save it again", d.Place)
			}
			if !ok {
				return d.Place.Unreadable(errors.New("it is neither a Kubernetes object, with apiVersion and kind, nor a cluster, subnet, address, route, internal range, network or spoke from gcloud"))
			}
			records = append(records, listed...)
			routers.Add(answer)
			if unread != "" {
				r.skip(unread, d.Text("name"), d.Place)
			} else {
				known++
			}
		} else if resource, isKnown := gke.View(d.Select(fleetFields)); isKnown {
			known++
			if whole != nil && whole(resource) {
				resource, _ = gke.View(d.Object())
			}
			records = append(records, fleet.NewRecord(source, resource))
		}
		return nil
	}
	for _, path := range paths {
		known = 0
		count, err := r.each(path, true, add)
		if err != nil {
			return nil, err
		}
		if count > 0 && known == 0 {
			r.warn("there is no cluster, subnet or other known kind in %s, so it holds no ranges; give managed resources, not composites or Compositions", pathName(path))
		}
	}
	if names := routers.WithoutStatus(); len(names) > 0 {
		r.warn("a list of routers holds no ranges, so the routes that %s learned by BGP may be left out; give the output of gcloud compute routers get-status for each", words.QuoteAll(names))
	}
	return records, nil
}

func isKubernetesObject(d manifest.Document) bool {
	return d.Text("apiVersion") != "" && d.Text("kind") != ""
}
