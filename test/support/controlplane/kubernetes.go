//go:build e2e

package controlplane

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"

	"function-gke/test/support/servertest"
)

const kubeconfigFile = "kubeconfig"

// startKubernetes does what envtest would, but inside the process group:
// envtest's processes stay behind when a test binary dies.
func (cp *ControlPlane) startKubernetes() error {
	bin, err := kubernetesBinaries(cp.ctx)
	if err != nil {
		return err
	}

	etcd := "http://" + loopback(freePort())
	if _, err := cp.group.start("etcd", nil, filepath.Join(bin, "etcd"),
		"--data-dir="+cp.path("etcd"),
		"--listen-client-urls="+etcd,
		"--advertise-client-urls="+etcd,
		"--listen-peer-urls=http://127.0.0.1:0",
		"--unsafe-no-fsync",
	); err != nil {
		return err
	}

	port := freePort()
	cp.apiURL = "https://" + loopback(port)
	if cp.apiServer, err = cp.group.start("kube-apiserver", nil, filepath.Join(bin, "kube-apiserver"),
		"--etcd-servers="+etcd,
		"--bind-address=127.0.0.1",
		"--advertise-address=127.0.0.1",
		"--endpoint-reconciler-type=none",
		"--secure-port="+strconv.Itoa(port),
		"--tls-cert-file="+cp.path(servertest.CertFile),
		"--tls-private-key-file="+cp.path(servertest.KeyFile),
		"--client-ca-file="+cp.path(servertest.CAFile),
		"--authorization-mode=RBAC",
		"--service-account-issuer="+cp.apiURL,
		"--service-account-key-file="+cp.path(servertest.KeyFile),
		"--service-account-signing-key-file="+cp.path(servertest.KeyFile),
		"--service-cluster-ip-range=10.0.0.0/24",
	); err != nil {
		return err
	}
	return cp.connect()
}

// RestartAPIServer kills the API server, which ends every watch, and waits until
// a new one is ready. It calls meanwhile when there is none.
func (cp *ControlPlane) RestartAPIServer(meanwhile func()) error {
	cp.apiServer.Kill()
	meanwhile()
	if err := cp.apiServer.Start(); err != nil {
		return err
	}
	return cp.awaitAPIServer()
}

func (cp *ControlPlane) awaitAPIServer() error {
	if err := cp.Await(func() error { return cp.api.Get().AbsPath("/readyz").Do(cp.ctx).Error() }); err != nil {
		return fmt.Errorf("cannot reach the API server: %w", err)
	}
	return nil
}

// KubeconfigOf returns a file with a token of a service account.
func (cp *ControlPlane) KubeconfigOf(account *unstructured.Unstructured) (string, error) {
	request := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest"}}
	if err := cp.Client.SubResource("token").Create(cp.ctx, account, request); err != nil {
		return "", fmt.Errorf("cannot get a token for %s: %w", account.GetName(), err)
	}
	token, _, _ := unstructured.NestedString(request.Object, "status", "token")
	file := cp.path(kubeconfigFile + "-" + rand.Text())
	return file, cp.writeKubeconfig(file, &clientcmdapi.AuthInfo{Token: token})
}

func (cp *ControlPlane) writeKubeconfig(file string, user *clientcmdapi.AuthInfo) error {
	const name = "e2e"
	if err := clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: cp.apiURL, CertificateAuthority: cp.path(servertest.CAFile)}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: user},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, file); err != nil {
		return fmt.Errorf("cannot write a kubeconfig: %w", err)
	}
	return nil
}

func (cp *ControlPlane) connect() error {
	administrator := &clientcmdapi.AuthInfo{ClientCertificate: cp.path(servertest.CertFile), ClientKey: cp.path(servertest.KeyFile)}
	if err := cp.writeKubeconfig(cp.path(kubeconfigFile), administrator); err != nil {
		return err
	}
	config, err := clientcmd.BuildConfigFromFlags("", cp.path(kubeconfigFile))
	if err != nil {
		return fmt.Errorf("cannot read the kubeconfig: %w", err)
	}
	// Given the certificate as a file, a client would look for it after Stop too.
	if err := rest.LoadTLSFiles(config); err != nil {
		return fmt.Errorf("cannot read the certificate: %w", err)
	}
	config.CertFile, config.KeyFile = "", ""
	config.QPS = -1 // A burst must reach the API server as one.
	config.WarningHandler = rest.NoWarnings{}

	api, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return fmt.Errorf("cannot make a discovery client: %w", err)
	}
	cp.api = api.RESTClient()
	if err := cp.awaitAPIServer(); err != nil {
		return err
	}
	log.SetLogger(logr.Discard()) // Without a logger, the client prints a stack trace.
	if cp.Client, err = client.NewWithWatch(config, client.Options{}); err != nil {
		return fmt.Errorf("cannot make a client: %w", err)
	}
	return nil
}

// InstallCRDs waits until the CRDs in some files are established.
func (cp *ControlPlane) InstallCRDs(files ...string) error {
	var crds []*unstructured.Unstructured
	for _, file := range files {
		crd, err := ReadObject(file)
		if err != nil {
			return err
		}
		if err := cp.Client.Create(cp.ctx, crd); err != nil {
			return fmt.Errorf("cannot install %s: %w", file, err)
		}
		crds = append(crds, crd)
	}
	for _, crd := range crds {
		if err := cp.AwaitCondition(crd, "Established"); err != nil {
			return err
		}
	}
	return nil
}

// ReadObject reads a YAML file that holds one object.
func ReadObject(file string) (*unstructured.Unstructured, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read an object: %w", err)
	}
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal(content, object); err != nil {
		return nil, fmt.Errorf("cannot parse %s: %w", file, err)
	}
	return object, nil
}
