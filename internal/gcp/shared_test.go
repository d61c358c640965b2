package gcp

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// counting returns a Shared whose nth read takes a second and gives n records.
func counting(err error) (_ *Shared, failures *atomic.Int32) {
	var reads atomic.Int32
	failures = &atomic.Int32{}
	s := NewShared(func(error) { failures.Add(1) })
	s.read = func(Account, context.Context, Scope) (Found, error) {
		n := reads.Add(1)
		time.Sleep(time.Second)
		var records []*fleet.Record
		for i := range n {
			records = append(records, fleet.NewRecord(fleet.GCP, gke.NewListed(gke.Route, fmt.Sprint(i), "")))
		}
		return Found{Records: records}, err
	}
	return s, failures
}

func TestAReadServesOnlyThoseWhoCameBeforeItBegan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := counting(nil)
		var waiting sync.WaitGroup
		expect := func(who string, mark Mark, want int) {
			waiting.Go(func() {
				if got, _ := s.Read(t.Context(), Account{}, Scope{Project: "p"}, mark); len(got.Ledger.Holders()) != want {
					t.Errorf("%s got read %d, want %d", who, len(got.Ledger.Holders()), want)
				}
			})
			synctest.Wait()
		}
		start, early := time.Now(), s.Mark(Mark{})
		expect("the first", early, 1)
		expect("one who was waiting already", early, 1)
		during := s.Mark(Mark{})
		expect("one who came during the read", during, 2)
		expect("one with another replica's mark", Mark{Of: "other"}, 2)
		waiting.Wait()
		if took := time.Since(start); took != spacing+time.Second {
			t.Errorf("two reads took %v", took)
		}

		expect("one who was slow to ask", during, 2)
		time.Sleep(2 * keptFor)
		expect("one who was too slow", during, 3)
		waiting.Wait()
	})
}

func TestAReadIsIndexedOnceAndKeptOnlyUntilTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := counting(nil)
		read := func(mark Mark) weak.Pointer[fleet.Ledger] {
			got, _ := s.Read(t.Context(), Account{}, Scope{Project: "p"}, mark)
			return weak.Make(got.Ledger)
		}
		mark := s.Mark(Mark{})
		first := read(mark)
		if read(mark) != first {
			t.Error("two who share a read got a ledger each")
		}

		second := read(s.Mark(Mark{}))
		synctest.Wait()
		runtime.GC()
		if first.Value() != nil || second.Value() == nil {
			t.Errorf("the first read is kept: %t, and the second: %t", first.Value() != nil, second.Value() != nil)
		}
		runtime.KeepAlive(s)
	})
}

func TestCredentialsAndProjectsShareNoRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := counting(nil)
		mark := s.Mark(Mark{})
		for i, asker := range []struct {
			Credential
			Scope
		}{
			{Credential{}, Scope{"p", true}}, {Credential{}, Scope{"p", false}}, {Credential{}, Scope{"q", false}},
			{Credential{IsGiven: true}, Scope{"p", false}}, {Credential{IsGiven: true, Key: []byte("key")}, Scope{"p", false}},
		} {
			if got, _ := s.Read(t.Context(), Account{Credential: asker.Credential}, asker.Scope, mark); len(got.Ledger.Holders()) != i+1 {
				t.Errorf("asker %d got read %d", i+1, len(got.Ledger.Holders()))
			}
		}
	})
}

func TestAWaiterThatLeavesStrandsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		down := errors.New("down")
		s, failures := counting(down)
		mark := s.Mark(Mark{})
		hasty, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := s.Read(hasty, Account{}, Scope{Project: "p"}, mark); err == nil || errors.Is(err, down) {
			t.Errorf("the one that left got %v", err)
		}
		if _, err := s.Read(t.Context(), Account{}, Scope{Project: "p"}, mark); !errors.Is(err, down) || failures.Load() != 1 {
			t.Errorf("the other got %v, and %d failures were told", err, failures.Load())
		}
	})
}

func TestAPanicFailsOnlyItsRead(t *testing.T) {
	panics := map[string]func(){
		"Runtime": func() { _ = []int{}[time.Now().Year()] },
		"Text":    func() { panic("a secret") },
	}
	for name, fail := range panics {
		t.Run(name, func(t *testing.T) {
			s, failures := counting(nil)
			s.read = func(Account, context.Context, Scope) (Found, error) {
				fail()
				return Found{}, nil
			}

			_, err := s.Read(t.Context(), Account{}, Scope{Project: "p"}, Mark{})

			if !errors.Is(err, errPanic) || strings.Contains(err.Error(), "secret") || failures.Load() != 1 {
				t.Errorf("got %v after %d failures, want one failure that hides what was thrown", err, failures.Load())
			}
		})
	}
}
