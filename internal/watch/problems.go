package watch

import (
	"maps"
	"slices"
	"sync"

	"github.com/crossplane/function-sdk-go/logging"
	"github.com/prometheus/client_golang/prometheus"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// A cause is a kind of problem, and the label of its metric.
type cause string

const (
	forbidden   cause = "forbidden"
	unwatched   cause = "unwatched"
	unreachable cause = "unreachable"
	expired     cause = "expired"
	removed     cause = "removed"
	malformed   cause = "malformed"
)

var messages = map[cause]string{
	forbidden:   "Not allowed to list and watch; bind the ClusterRole in deploy/watch.yaml to the function's service account",
	unwatched:   "Not allowed to list and watch a kind, and watching without it, so new ranges may overlap its ranges; apply deploy/watch.yaml",
	unreachable: "Cannot reach the API server, or it fails; trying again",
	expired:     "A watch has expired; listing its kind again",
	removed:     "A kind is no longer installed; its resources hold no ranges now",
	malformed:   "Skipped what can't be read of a malformed object",
}

// discovery is the subject of the calls that find the kinds.
const discovery = "the installed kinds"

func causeOf(err error) cause {
	switch {
	case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err):
		return forbidden
	case apierrors.IsResourceExpired(err), apierrors.IsGone(err):
		return expired
	}
	return unreachable
}

// problems logs and counts each problem once, however often a call is tried
// again, and however many kinds it touches.
type problems struct {
	log   logging.Logger
	count *prometheus.CounterVec

	mu sync.Mutex
	// standing has why each subject's last call failed.
	standing map[string]cause
}

func newProblems(log logging.Logger) *problems {
	p := &problems{log: log, standing: map[string]cause{}, count: prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "function_gke_watch_problems_total",
		Help: "Problems in watching the fleet, by cause. Each has a line in the log.",
	}, []string{"cause"})}
	for c := range messages {
		p.count.WithLabelValues(string(c))
	}
	return p
}

func (p *problems) failed(c cause, subject string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.Contains(slices.Collect(maps.Values(p.standing)), c) {
		p.report(c, subject, err)
	}
	p.standing[subject] = c
}

func (p *problems) ended(subject string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.standing, subject)
}

func (p *problems) report(c cause, subject string, err error) {
	details := []any{"cause", string(c), "subject", subject}
	if err != nil {
		details = append(details, "error", err.Error())
	}
	p.log.Info(messages[c], details...)
	p.count.WithLabelValues(string(c)).Inc()
}
