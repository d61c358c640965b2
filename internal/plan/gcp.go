package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// maxProjects keeps a broad selector from having a whole organization read.
const maxProjects = 10

// A Scope is what one read of GCP covers: all that a project holds, or only its clusters.
type Scope struct {
	Project      string
	OnlyClusters bool
}

// A Listing is what came of reading one scope. The text of a failure goes on the composite.
type Listing struct {
	// Ledger has only that project's records, and may be shared with other composites.
	Ledger *fleet.Ledger
	// NoClusters says why the ledger lacks GKE's clusters, if it does. That holds nothing up.
	NoClusters error
	Failure    error
}

// A gcpReading says where GCP is to be read for one draft.
type gcpReading struct {
	draft    string
	projects []string
	// home is the project of a cluster that may be an import, if that is known. On a Shared VPC it isn't the network's.
	home string
	// assumed is the project that the resource is taken to be in, if it names none.
	assumed string
	// usesCredentials says that only the credentials tell that project.
	usesCredentials bool
	failure         error
}

// gcpReadings has the project of each network that a range is wanted in.
func (p *Planner) gcpReadings() (readings []gcpReading) {
	for _, d := range p.drafts {
		if d.needsFleet() {
			readings = append(readings, p.gcpReadingOf(d))
		}
	}
	return readings
}

// gcpScopes has each project once.
func (p *Planner) gcpScopes() []Scope {
	var whole, homes []string
	for _, reading := range p.gcpReadings() {
		whole = append(whole, reading.projects...)
		if reading.home != "" {
			homes = append(homes, reading.home)
		}
	}
	projects := slices.Compact(slices.Sorted(slices.Values(slices.Concat(whole, homes))))
	return each(projects, func(project string) Scope {
		return Scope{Project: project, OnlyClusters: !slices.Contains(whole, project)}
	})
}

func (p *Planner) gcpReadingOf(d *draft) gcpReading {
	name, record := d.Name, cmp.Or(d.reservation.record, d.Record)
	network := p.ledger.NetworkOf(record)
	reading := gcpReading{draft: name, projects: network.Projects()}
	if len(reading.projects) > maxProjects {
		return gcpReading{draft: name, failure: fmt.Errorf("its network may be in any of more than %d projects; narrow its selector", maxProjects)}
	}
	unnamed := slices.Index(reading.projects, "")
	if unnamed >= 0 {
		// On a Shared VPC, the Network has another provider config than the cluster.
		project := cmp.Or(p.ledger.ConfigProject(cmp.Or(network.ByConfig().Config, record.ProviderConfig())), p.Input.GCP.Project)
		if project == "" && p.project.Failure != nil {
			return gcpReading{draft: name, failure: p.project.Failure}
		}
		reading.projects[unnamed], reading.usesCredentials = cmp.Or(project, p.project.Project), project == ""
	}
	if len(reading.projects) == 1 && (unnamed >= 0 || record.Kind.Role == gke.Subnetwork) {
		reading.assumed = reading.projects[0]
	}
	if record.Kind.Role != gke.Cluster {
		return reading
	}

	// A subnet is always in its network's project, while a cluster with another provider config may be in another.
	if cmp.Or(network.ByConfig().Config, record.ProviderConfig()) != record.ProviderConfig() {
		reading.assumed = ""
	}
	reading.assumed = cmp.Or(p.ledger.ConfigProject(record.ProviderConfig()), reading.assumed)
	if d.MayExist(life.MayBeOrphan) {
		reading.home = cmp.Or(record.InGCP.Project, reading.assumed)
	}
	return reading
}

func (p *Planner) learnGCP(scopes []Scope, listings []Listing) {
	p.listings = listings
	p.assumed, p.unreadable = map[string]string{}, map[string]error{}
	for _, reading := range p.gcpReadings() {
		for i, listing := range listings {
			if slices.Contains(reading.projects, scopes[i].Project) || reading.home == scopes[i].Project {
				reading.failure = cmp.Or(reading.failure, listing.Failure)
			}
		}
		p.assumed[reading.draft], p.unreadable[reading.draft] = reading.assumed, reading.failure
	}
	p.others = p.others.WithListings(each(listings, func(l Listing) *fleet.Ledger { return l.Ledger })...)
}

// unreadClusters starts a note. It speaks of the past, as it outlasts the read.
const unreadClusters = "GKE's clusters weren't read when ranges were last checked, as "

// describeUnreadClusters has a note for each project. A composite whose ranges are bound reads nothing, so
// it repeats the notes of its last condition, which would otherwise be gone one reconcile after the binding.
func (p *Planner) describeUnreadClusters() (notes []string) {
	if p.ReadsGCP && p.listings == nil {
		lines := strings.Split(p.Condition.Message, betweenLines)
		return slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, unreadClusters) })
	}
	for _, listing := range p.listings {
		if listing.NoClusters != nil {
			notes = append(notes, unreadClusters+listing.NoClusters.Error())
		}
	}
	return notes
}

// waitForGCP keeps a resource from binding on a part of the truth.
func (p *Planner) waitForGCP(d *draft) {
	failure := p.unreadable[d.Name]
	switch {
	case failure == nil, !d.needsFleet():
	case d.CanWait():
		d.Wait(life.ForGCP, "waiting, as it cannot read GCP: %v", failure)
	case d.IsFinal():
		d.Warn("it keeps the ranges that it has, as it cannot read GCP: %v", failure)
		d.reservation.demands = nil
	default:
		d.Refuse(life.ReasonUnreadableGCP, "cannot read GCP: %v", failure)
	}
}
