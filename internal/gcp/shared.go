package gcp

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"sync"
	"time"

	"function-gke/internal/fleet"
)

const (
	// spacing is the least time between two reads of a project. Its quota is the provider's too.
	spacing = 2 * time.Second
	// keptFor is how long a read may serve those who were waiting when it began.
	keptFor = time.Minute
)

// Shared lets one read of a project serve all who wait for it.
type Shared struct {
	id   string
	read func(Account, context.Context, Scope) (Found, error)
	// failed is told of each read that fails, once.
	failed func(error)

	mu     sync.Mutex
	begun  uint64
	latest map[readKey]*reading
}

// A readKey keeps what one credential may see from another.
type readKey struct {
	isGiven bool
	key     [sha256.Size]byte
	scope   Scope
}

type reading struct {
	// number is 0 until it begins.
	number uint64
	begins time.Time

	done    chan struct{}
	indexed Indexed
	err     error
}

// Indexed is Found, with a ledger of its records. Others have the same ledger, so only give it to WithListings.
type Indexed struct {
	Ledger     *fleet.Ledger
	NoClusters error
}

// NewShared returns a Shared that has read nothing.
func NewShared(failed func(error)) *Shared {
	return &Shared{id: rand.Text(), read: Account.Read, failed: failed, latest: map[readKey]*reading{}}
}

// A Mark is a moment, as one Shared counts. Two replicas' clocks may differ.
type Mark struct {
	Of    string
	Begun uint64
}

// Mark returns an earlier mark if it is this Shared's own, and otherwise the present.
func (s *Shared) Mark(earlier Mark) Mark {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier.Of == s.id {
		return earlier
	}
	return Mark{Of: s.id, Begun: s.begun}
}

// Read returns a read that began after the mark.
func (s *Shared) Read(ctx context.Context, account Account, scope Scope, after Mark) (Indexed, error) {
	r := s.join(account, scope, s.Mark(after))
	select {
	case <-r.done:
		return r.indexed, r.err
	case <-ctx.Done():
		return Indexed{}, errors.New("the call ended before GCP answered")
	}
}

func (s *Shared) join(account Account, scope Scope, after Mark) *reading {
	key := readKey{account.Credential.IsGiven, sha256.Sum256(account.Credential.Key), scope}
	s.mu.Lock()
	defer s.mu.Unlock()
	last := s.latest[key]
	if last != nil && (last.number == 0 || last.number > after.Begun) {
		return last
	}
	next := &reading{begins: time.Now(), done: make(chan struct{})}
	if last != nil && time.Since(last.begins) < spacing {
		next.begins = last.begins.Add(spacing)
	}
	s.latest[key] = next
	time.AfterFunc(time.Until(next.begins), func() { s.run(next, key, account) })
	return next
}

// run has a context of its own, as no one waiter's may end the others' read.
func (s *Shared) run(r *reading, key readKey, account Account) {
	s.mu.Lock()
	s.begun++
	r.number = s.begun
	s.mu.Unlock()

	r.err = unpanicked(func() error {
		found, err := s.read(account, context.Background(), key.scope)
		r.indexed = Indexed{fleet.New(found.Records...), found.NoClusters}
		return err
	})
	if r.err != nil {
		s.failed(r.err)
	}
	close(r.done)

	// The timer must not refer to the read, or a burst would keep each of its reads for that long.
	number := r.number
	time.AfterFunc(keptFor, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.latest[key] != nil && s.latest[key].number == number {
			delete(s.latest, key)
		}
	})
}
