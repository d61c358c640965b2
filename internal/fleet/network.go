// Package fleet knows the resources beyond one composite: what to ask for, who
// holds what, and in which network.
package fleet

import (
	"slices"
	"strings"
)

// A Relation says whether two resources share an address space. A greater one
// is closer.
type Relation int

// The relations.
const (
	Different Relation = iota
	Maybe
	Same
)

func (r Relation) String() string {
	return [...]string{"different", "maybe", "same"}[r]
}

// A vpc is one network, as far as it is known.
type vpc struct {
	name    string
	project string
	// config is the provider config whose project this is, if that is how the
	// project was chosen. It lets two unknown projects be equal.
	config string
	// unborn is the composition name of an own Network that has no name yet. It
	// can't have members outside the composite.
	unborn string
}

func (a vpc) compare(b vpc) Relation {
	switch {
	case a.unborn != "" || b.unborn != "":
		return sameIf(a.unborn == b.unborn)
	case a.name != b.name:
		return Different
	case a.project != "" && b.project != "":
		return compareProjects(a.project, b.project)
	case a.config != "" && a.config == b.config:
		return Same
	}
	return Maybe
}

// compareProjects allows for a project that is spelled once by its number and
// once by its ID.
func compareProjects(a, b string) Relation {
	if isNumber(a) != isNumber(b) {
		return Maybe
	}
	return sameIf(a == b)
}

func isNumber(project string) bool {
	return strings.Trim(project, "0123456789") == ""
}

func sameIf(equal bool) Relation {
	if equal {
		return Same
	}
	return Different
}

// A Network is where a resource is, or will be.
type Network struct {
	// options has more than one entry if a selector matches several networks,
	// and none if the network is unknown.
	options []vpc
	// via is the reference or subnetwork that leads there. Two resources that go
	// the same way end in the same network, wherever that is.
	via string
	// fallback is where an unknown network is if nothing says otherwise.
	fallback *vpc
	// Unresolved names the reference that leads nowhere yet, if there is one.
	Unresolved string
}

func (n Network) compare(other Network) Relation {
	relation := n.compareOptions(other)
	if relation == Maybe && n.via != "" && n.via == other.via {
		return Same
	}
	return relation
}

func (n Network) compareOptions(other Network) Relation {
	if len(n.options) == 0 || len(other.options) == 0 {
		if n.isUnborn() || other.isUnborn() {
			return Different
		}
		return Maybe
	}
	relation := n.options[0].compare(other.options[0])
	for _, a := range n.options {
		for _, b := range other.options {
			if a.compare(b) != relation {
				return Maybe
			}
		}
	}
	return relation
}

func (n Network) isUnborn() bool {
	return len(n.options) > 0 && !slices.ContainsFunc(n.options, func(v vpc) bool { return v.unborn == "" })
}

// Name returns the network's name and project, as far as they are certain.
func (n Network) Name() (project, name string) {
	if len(n.options) != 1 {
		return "", ""
	}
	return n.options[0].project, n.options[0].name
}

// IsOutside reports whether the network is known to belong to another project
// than this one, as a Shared VPC does.
func (n Network) IsOutside(project string) bool {
	return project != "" && len(n.options) > 0 && !slices.ContainsFunc(n.options, func(v vpc) bool {
		return v.project == "" || compareProjects(v.project, project) != Different
	})
}

func (n *Network) add(options ...vpc) {
	for _, option := range options {
		if !slices.Contains(n.options, option) {
			n.options = append(n.options, option)
		}
	}
}
