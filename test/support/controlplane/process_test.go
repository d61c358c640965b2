//go:build e2e

package controlplane

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestProcessesEndWithTheirOwner(t *testing.T) {
	const fifoVariable = "CONTROLPLANE_TEST_FIFO"
	if fifo := os.Getenv(fifoVariable); fifo != "" {
		g, err := newGroup(filepath.Dir(fifo), func(error) {})
		if err == nil {
			_, err = g.start("sleeper", []string{"PATH=" + os.Getenv("PATH")}, "sh", "-c", `exec >"$0"; echo started; exec sleep 600`, fifo)
		}
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(10 * time.Minute) // until the test kills this copy of itself
		return
	}

	// The FIFO reaches its end when its one writer, the sleeper, is gone.
	fifo := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	owner := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	owner.Env = append(os.Environ(), fifoVariable+"="+fifo)
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	gone := make(chan error, 1)
	go func() {
		sleeper, err := os.Open(fifo)
		if err != nil {
			gone <- err
			return
		}
		defer sleeper.Close()
		_, startErr := bufio.NewReader(sleeper).ReadString('\n')
		killErr := owner.Process.Kill()
		_ = owner.Wait() // It was killed.
		_, endErr := io.ReadAll(sleeper)
		gone <- errors.Join(startErr, killErr, endErr)
	}()

	select {
	case err := <-gone:
		if err != nil {
			t.Fatal(err)
		}
	case <-time.After(2 * time.Minute):
		t.Fatal("a process outlived the one that started it")
	}
}

func TestAwaitEndsWhenAProcessDies(t *testing.T) {
	cp, err := newControlPlane(time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	defer cp.Stop()
	if _, err := cp.group.start("quitter", nil, "sh", "-c", "echo last words; exit 3"); err != nil {
		t.Fatal(err)
	}

	err = cp.Await(func() error { return errors.New("not yet") })

	if got, want := fmt.Sprint(err), "quitter ended by itself: exit status 3: not yet"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if tails := cp.LogTails(); !strings.Contains(tails, "last words") {
		t.Errorf("the log tails lack the process's output: %s", tails)
	}
}
