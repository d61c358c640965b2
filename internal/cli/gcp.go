package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
)

// GCPFlags have a command read GCP itself.
type GCPFlags struct {
	GCPProject  []string     `name:"gcp-project" placeholder:"NAME" sep:"none" help:"Read this project's clusters, subnets, routes, addresses and internal ranges from GCP, with Application Default Credentials. May be repeated."`
	GCPEndpoint gcp.Endpoint `name:"gcp-endpoint" placeholder:"URL" help:"Send the calls to GCP, and their token, to a proxy at this scheme and host."`

	// pause replaces the second that comes before the first retry.
	pause time.Duration
}

// readGCP goes by the flags alone, so that no file can make a command use credentials.
func (f GCPFlags) readGCP(s *streams, input *v1beta1.Input, fromFiles []*fleet.Record) ([]*fleet.Record, error) {
	if input.GCP.Read && len(f.GCPProject) == 0 {
		const unread = "the input has gcp.read, but this command reads GCP only with --gcp-project"
		// A CI job without credentials has gcloud's lists instead, and a warning would fail each of its strict plans.
		if hasGcloud(fromFiles) {
			s.say("note: %s, so it goes by gcloud's lists in the files", unread)
		} else {
			s.warn(unread)
		}
	}
	account := gcp.Account{Endpoint: f.GCPEndpoint}
	var records []*fleet.Record
	for _, project := range slices.Compact(slices.Sorted(slices.Values(f.GCPProject))) {
		found, err := account.ReadWithRetries(context.Background(), gcp.Scope{Project: project}, cmp.Or(f.pause, time.Second))
		if err != nil {
			return nil, fmt.Errorf("cannot read GCP: %w", err)
		}
		if found.NoClusters != nil {
			s.warn("GKE's clusters weren't read, as %v", found.NoClusters)
		}
		records = append(records, found.Records...)
	}
	return records, nil
}

func hasGcloud(records []*fleet.Record) bool {
	return slices.ContainsFunc(records, func(r *fleet.Record) bool { return r.Source == fleet.GCP })
}
