package fleet

import (
	"cmp"
	"slices"

	"function-gke/internal/gke"
)

// A vpc is one network, as far as it is known.
type vpc struct {
	name    string
	project string
	// config is the provider config whose project this is, if that is how the project was chosen. It lets two unknown projects be equal.
	config string
	// assumed is a guess at an unknown project. It only ever makes networks the same,
	// as a wrong guess that told them apart would hide an overlap.
	assumed string
	// inAnyProject is for a bare name in the input, which means every network of that name.
	inAnyProject bool
	// unborn is a desired Network that has no name yet. It can't have members outside its composite.
	unborn *Record
}

// vpcInInput takes a name, path or URL that the input's validation has accepted.
func vpcInInput(spelled string) vpc {
	name, _ := gke.ParseName(gke.Network, spelled)
	return vpc{name: name.Name, project: name.Project, inAnyProject: name.Project == ""}
}

func (a vpc) relate(b vpc) Relation {
	switch {
	case a.unborn != nil || b.unborn != nil:
		return sameIf(a.unborn == b.unborn)
	case a.name != b.name:
		return Different
	case a.inAnyProject || b.inAnyProject:
		return Same
	case a.project != "" && b.project != "":
		return relateProjects(a.project, b.project)
	case a.config != "" && a.config == b.config, a.assumed != "" && a.assumed == b.project, b.assumed != "" && b.assumed == a.project:
		return Same
	}
	return Maybe
}

// A Network is where a resource is, or will be. The zero Network may be any.
type Network struct {
	// At most one of these is set.
	one     vpc
	several *several

	// via is the reference or subnetwork that leads there. Two resources that go the same way end in the same network, wherever that is.
	via string
	// isBeyond is for a range that lies in some peer of the network, and so is one peering further from the network's other peers.
	isBeyond bool
	// likely is where an unknown network is if nothing says otherwise.
	likely vpc
	// Unresolved names the reference that leads nowhere yet, if there is one. isOptional says that its provider won't wait for it.
	Unresolved string
	isOptional bool
	// Unknown says why the network has no name, if it has none.
	Unknown string
}

// several is the networks that a selector may pick from. All who use that
// selector share it, so that a thousand of each cost no million comparisons.
type several struct {
	options []vpc
	// keys has each option under projectKeys.
	keys map[vpc]bool
}

// anyOf returns the network that is one of these.
func anyOf(options []vpc) Network {
	if !slices.ContainsFunc(options, func(v vpc) bool { return v.relate(options[0]) != Same }) {
		return Network{one: options[0]}
	}
	found := &several{options: options, keys: map[vpc]bool{}}
	for _, v := range options {
		for _, project := range projectKeys(v.project) {
			found.keys[vpc{name: v.name, project: project, unborn: v.unborn}] = true
		}
	}
	return Network{several: found}
}

func (s *several) mayBe(v vpc) bool {
	return slices.ContainsFunc(projectProbes(v.project), func(project string) bool {
		return s.keys[vpc{name: v.name, project: project, unborn: v.unborn}]
	})
}

func (n Network) isUnknown() bool { return n.one == vpc{} && n.several == nil }

func (n Network) options() []vpc {
	switch {
	case n.several != nil:
		return n.several.options
	case n.isUnknown():
		return nil
	}
	return []vpc{n.one}
}

// relate says whether two networks are one. Being peered doesn't make them so.
func (n Network) relate(other Network) Relation {
	if n.several == nil || other.several != nil && len(other.several.options) > len(n.several.options) {
		n, other = other, n // Any look-up is in the larger set.
	}
	var relation Relation
	switch {
	case n.isUnknown() || other.isUnknown():
		relation = min(Maybe, sameIf(n.one.unborn == nil && other.one.unborn == nil))
	case n.several == nil:
		relation = n.one.relate(other.one)
	default:
		relation = min(Maybe, sameIf(slices.ContainsFunc(other.options(), n.several.mayBe)))
	}
	return max(relation, sameIf(relation == Maybe && n.via != "" && n.via == other.via))
}

// completedBy adds what another record of the same resource knows.
func (n Network) completedBy(other Network) Network {
	if other.one.name == "" || n.relate(other) == Different {
		return n
	}
	one := vpc{name: other.one.name, project: cmp.Or(other.one.project, n.one.project), config: cmp.Or(n.one.config, other.one.config)}
	return Network{one: one, via: cmp.Or(n.via, other.via)}
}

// space drops all that can't make a network differ from another, so that all who avoid the same ranges have the same value.
func (n Network) space() Network {
	return Network{one: vpc{name: n.one.name, project: n.one.project, inAnyProject: n.one.inAnyProject, unborn: n.one.unborn}, several: n.several, isBeyond: n.isBeyond}
}

// Named drops the way that leads to the network. It reports false if that has no one name.
func (n Network) Named() (Network, bool) { return Network{one: n.one}, n.one.name != "" }

// InGCP returns as much of the network's name and project as is certain.
func (n Network) InGCP() gke.Name { return gke.Name{Project: n.one.project, Name: n.one.name} }

// NetworkNamed is the reverse of InGCP.
func NetworkNamed(name gke.Name) Network {
	return Network{one: vpc{name: name.Name, project: name.Project}}
}

// Projects lists the projects that the network may belong to, with "" for an unknown one. A network that is yet to get its name is in none.
func (n Network) Projects() []string {
	var projects []string
	for _, v := range n.options() {
		if v.unborn == nil {
			projects = append(projects, v.project)
		}
	}
	if n.isUnknown() {
		projects = []string{n.likely.project}
	}
	slices.Sort(projects)
	return slices.Compact(projects)
}

// MayBeIn reports whether the network may belong to a project. A Shared VPC belongs to another than its clusters'.
func (n Network) MayBeIn(project string) bool {
	return n.isUnknown() || slices.ContainsFunc(n.options(), func(v vpc) bool { return relateProjects(v.project, project) != Different })
}

// An ID names a network in reports and metrics. It has a provider config only while the project is unknown.
type ID struct{ Name, Project, Config string }

func (id ID) String() string {
	switch {
	case id.Name == "":
		return "unknown"
	case id.Project == "":
		return id.Name + "@" + id.Config
	}
	return id.Project + "/" + id.Name
}

// ByConfig is the network's ID for as long as nothing shows its project.
func (n Network) ByConfig() ID { return ID{Name: n.one.name, Config: n.one.config} }

// projects has the project that a provider config is known to put a network in.
type projects map[ID]string

func (p projects) note(l *Ledger, r *Record) {
	if network := l.NetworkOf(r); network.one.project != "" && network.one.config != "" && l.isBelieved(r) && !r.IsInNoNetwork() {
		p[network.ByConfig()] = cmp.Or(p[network.ByConfig()], network.one.project)
	}
}

// ID names a network by its project if it spells that, or if another resource that names it alike shows it.
func (t *Taken) ID(network Network) ID {
	id := network.ByConfig()
	if project := cmp.Or(network.one.project, t.changes.baseline.projects[id], t.changes.projects[id]); project != "" {
		return ID{Name: id.Name, Project: project}
	}
	return id
}
