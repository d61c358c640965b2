//go:build release && linux

package xpkg_test

import (
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"function-gke/test/support/checkout"
)

const thisPlatform = runtime.GOOS + "/" + runtime.GOARCH

// released has each platform's file name, and a check of its format and architecture.
var released = map[string]struct {
	file  string
	check func(t *testing.T, binary string)
}{
	"linux/amd64":   {"function-gke-linux-amd64", func(t *testing.T, b string) { checkStatic(t, b, elf.EM_X86_64) }},
	"linux/arm64":   {"function-gke-linux-arm64", func(t *testing.T, b string) { checkStatic(t, b, elf.EM_AARCH64) }},
	"darwin/amd64":  {"function-gke-darwin-amd64", func(t *testing.T, b string) { checkMachO(t, b, macho.CpuAmd64) }},
	"darwin/arm64":  {"function-gke-darwin-arm64", func(t *testing.T, b string) { checkMachO(t, b, macho.CpuArm64) }},
	"windows/amd64": {"function-gke-windows-amd64.exe", func(t *testing.T, b string) { checkPE(t, b, pe.IMAGE_FILE_MACHINE_AMD64) }},
	"windows/arm64": {"function-gke-windows-arm64.exe", func(t *testing.T, b string) { checkPE(t, b, pe.IMAGE_FILE_MACHINE_ARM64) }},
}

func TestDist(t *testing.T) {
	dist := filepath.Join(t.TempDir(), "dist")
	must(makeDist(t, dist))(t)

	verify := exec.Command("sha256sum", "-c", "checksums.txt")
	verify.Dir, verify.Env = dist, append(os.Environ(), "LC_ALL=C")
	verified, err := verify.CombinedOutput()
	if err != nil {
		t.Errorf("sha256sum -c: %v\n%s", err, verified)
	}

	for platform, want := range released {
		t.Run(platform, func(t *testing.T) {
			if !strings.Contains(string(verified), want.file+": OK\n") {
				t.Errorf("sha256sum didn't verify %s:\n%s", want.file, verified)
			}
			binary := filepath.Join(dist, want.file)
			want.check(t, binary)
			if platform == thisPlatform {
				if got := string(must(exec.Command(binary, "--version").Output())(t)); got != version+"\n" {
					t.Errorf("--version prints %q, want %q", got, version)
				}
			}
		})
	}

	for platform, want := range map[string]string{"linux": "such as linux/amd64", "linux/abacus": "cannot compile for linux/abacus"} {
		if _, err := makeDist(t, dist, "PLATFORMS="+platform); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("for %s, got error %v, want one with %q", platform, err, want)
		}
	}
	if _, err := os.Stat(filepath.Join(dist, "checksums.txt")); err == nil {
		t.Error("a failed build left the checksums of an earlier one")
	}
}

func makeDist(t *testing.T, dir string, variables ...string) (string, error) {
	t.Helper()
	return checkout.Run(t, nil, "make", append([]string{"dist", "VERSION=" + version, "DIST=" + dir}, variables...)...)
}

func checkMachO(t *testing.T, binary string, cpu macho.Cpu) {
	t.Helper()
	program := must(macho.Open(binary))(t)
	defer program.Close()
	if program.Cpu != cpu {
		t.Errorf("the binary is for %v, want %v", program.Cpu, cpu)
	}
}

func checkPE(t *testing.T, binary string, machine uint16) {
	t.Helper()
	program := must(pe.Open(binary))(t)
	defer program.Close()
	if program.Machine != machine {
		t.Errorf("the binary is for machine %#x, want %#x", program.Machine, machine)
	}
}
