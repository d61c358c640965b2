//go:build e2e

package controlplane

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

// A group is a process group that can't outlive this program. Its leader is a
// shell that kills the group when its standard input closes, which the kernel
// sees to even if this program is killed.
type group struct {
	leader   *exec.Cmd
	lifeline io.Closer
	dir      string
	died     func(error) // told when a process ends by itself
	members  []*Process
}

func newGroup(dir string, died func(error)) (*group, error) {
	leader := exec.Command("sh", "-c", "read _; kill -s KILL -- -$$")
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := leader.StdinPipe()
	if err == nil {
		err = leader.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a process group: %w", err)
	}
	return &group{leader: leader, lifeline: lifeline, dir: dir, died: died}, nil
}

// start runs a program with no environment but env, so that the user's
// kubeconfig and proxy settings can't lead it off loopback.
func (g *group) start(name string, env []string, program string, args ...string) (*Process, error) {
	p := &Process{Name: name, group: g, env: append([]string{"HOME=" + g.dir}, env...), program: program, args: args}
	if err := p.Start(); err != nil {
		return nil, err
	}
	g.members = append(g.members, p)
	return p, nil
}

func (g *group) stop() {
	for i := len(g.members) - 1; i >= 0; i-- {
		g.members[i].Kill()
	}
	_ = g.lifeline.Close()
	_ = g.leader.Wait() // It kills itself.
}

// A Process is one program of the control plane.
type Process struct {
	Name string

	group          *group
	env            []string
	program        string
	args           []string
	metricsAddress string

	running *os.Process
	killed  atomic.Bool
	exited  chan struct{}
}

// Start runs the program, or runs it again after Kill.
func (p *Process) Start() error {
	log, err := os.OpenFile(p.logFile(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return fmt.Errorf("cannot open the log of %s: %w", p.Name, err)
	}
	defer log.Close()

	cmd := exec.Command(p.program, p.args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.group.dir, p.env, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: p.group.leader.Process.Pid}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start %s: %w", p.Name, err)
	}

	exited := make(chan struct{})
	p.running, p.exited = cmd.Process, exited
	p.killed.Store(false)
	go func() {
		defer close(exited)
		_ = cmd.Wait() // The state says how it ended.
		if !p.killed.Load() {
			p.group.died(fmt.Errorf("%s ended by itself: %s", p.Name, cmd.ProcessState))
		}
	}()
	return nil
}

// Kill ends the process as a crash would, and waits until it is gone.
func (p *Process) Kill() {
	p.killed.Store(true)
	_ = p.running.Kill() // It may be gone already.
	<-p.exited
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// PeakRSS returns the most bytes that the running process has had in memory.
// It needs Linux. getrusage won't do, as it counts the parent's memory too.
func (p *Process) PeakRSS() (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.running.Pid))
	if err != nil {
		return 0, fmt.Errorf("cannot read the memory use of %s: %w", p.Name, err)
	}
	match := highWaterMark.FindSubmatch(status)
	if match == nil {
		return 0, fmt.Errorf("cannot find VmHWM in the status of %s", p.Name)
	}
	kib, err := strconv.ParseInt(string(match[1]), 10, 64)
	return kib << 10, err
}

func (p *Process) logFile() string {
	return filepath.Join(p.group.dir, p.Name+".log")
}

// Log returns all that the process has printed, over every start.
func (p *Process) Log() (string, error) {
	log, err := os.ReadFile(p.logFile())
	return string(log), err
}

func (p *Process) logTail() string {
	const lines, width = 10, 300
	log, err := p.Log()
	if err != nil {
		return err.Error() + "\n"
	}
	all := strings.Split(strings.TrimSpace(log), "\n")
	var tail strings.Builder
	for _, line := range all[max(0, len(all)-lines):] {
		fmt.Fprintf(&tail, "%.*s\n", width, line)
	}
	return tail.String()
}

var givenPorts sync.Map

// freePort returns a port below the range that kernels give to outgoing
// connections, so that none of them takes it while its process is down.
func freePort() int {
	const first, count = 20000, 12000
	var port int
	for range 1000 {
		port = first + rand.IntN(count)
		if _, given := givenPorts.LoadOrStore(port, true); given {
			continue
		}
		if listener, err := net.Listen("tcp", loopback(port)); err == nil {
			_ = listener.Close()
			break
		}
	}
	return port // If none was free, the process that gets this one says why.
}

func loopback(port int) string {
	return "127.0.0.1:" + strconv.Itoa(port)
}
