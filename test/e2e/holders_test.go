//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"function-gke/test/support/controlplane/provider"
)

// The function only reads these kinds, so no provider serves them.
var (
	objectRedis         = managed("object-redis.yaml", "redis.gcp.upbound.io/v1beta2", "Instance", "")
	objectFilestore     = managed("object-filestore.yaml", "filestore.gcp.upbound.io/v1beta2", "Instance", "")
	namespacedConnector = managed("namespaced-connector.yaml", "vpcaccess.gcp.m.upbound.io/v1beta1", "Connector", "")
	objectSpoke         = managed("object-spoke.yaml", "networkconnectivity.gcp.upbound.io/v1beta2", "Spoke", "")
)

// This changes the kinds and the role, so it has a plane of its own. Its parts run in turn, as they share that.
func TestServicesAndSpokes(t *testing.T) {
	t.Parallel()
	p := ownPlane(t, setup{crossplane: "crossplane", composites: []compositeKind{clusterScopedComposite}, managed: []managedKind{objectCluster}})
	// The role only ever widens here, as an API server takes a moment to withdraw a right.
	p.watchManifest = filepath.Join("..", "install", "testdata", "earlier-watch.yaml")
	run := func(name string, test func(*scenario, *replica)) {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, m mode) {
				s, function := p.unconfigured(t, m)
				test(s, function)
				function.checkMode()
			})
		})
	}

	run("NotInstalled", func(s *scenario, _ *replica) {
		s.checkNextMaster(s.resource(objectCluster, privateNodes), firstMaster)
		s.checkAllIsRead()
	})

	installer := p.scenario(t, clusterScopedComposite, "")
	for _, kind := range []managedKind{objectRedis, objectFilestore, namespacedConnector, objectSpoke} {
		installer.must(p.InstallCRDs(kind.file()))
		installer.awaitKind(kind)
	}
	t.Run("EarlierRole", func(t *testing.T) { testEarlierRole(p.unconfigured(t, watching)) })
	p.watchManifest = ""

	run("Services", func(s *scenario, function *replica) {
		s.createServices("172.16.0.0/29", "172.16.0.16/29", "172.16.0.32/28")
		function.awaitFleet()
		s.checkNextMaster(s.resource(objectCluster, privateNodes), "172.16.0.48/28")
		s.checkAllIsRead()
	})
	run("Spokes", testSpokes)
}

func testEarlierRole(s *scenario, function *replica) {
	s.createServices("172.16.0.16/29", "172.16.0.32/29", "172.16.0.48/28")
	s.checkNextMaster(s.resource(objectCluster, privateNodes), firstMaster)
	s.checkMentions(s.awaitTrue(&s.composites()[0]), "doesn't read Spoke, Instance (redis), Instance (filestore), Connector;", "apply deploy/watch.yaml")

	s.watchManifest = ""
	s.applyWatchManifest()
	function.awaitFleet()
	s.await(func() error {
		s.reconcileAll()
		return s.findUnreadNote()
	})
	s.checkNextMaster(s.resource(objectCluster, privateNodes), "172.16.0.64/28")
	function.checkMode()
	function.checkReportedOnce("unwatched")
}

func testSpokes(s *scenario, function *replica) {
	left, right, apart := s.name+"-left", s.name+"-right", s.name+"-apart"
	for _, network := range []string{left, right} {
		fields := fmt.Sprintf("{hub: projects/%s/locations/global/hubs/%s, linkedVpcNetwork: {uri: %s}}", provider.Project, s.name, provider.ID("Network", provider.Project, "", network))
		s.createAlone("", s.resource(objectSpoke, fields).named(network))
	}
	function.awaitFleet()
	clusterIn := func(network string) resource { return s.resource(objectCluster, privateNodes+"\nnetwork: "+network) }
	s.checkNextMaster(clusterIn(left), firstMaster)
	s.checkNextMaster(clusterIn(right), secondMaster)
	// This shows that it was the hub that kept them apart.
	s.checkNextMaster(clusterIn(apart), firstMaster)
}

// unconfigured has a step with no input, and a replica that remembers nothing of the installed kinds.
func (p *plane) unconfigured(t *testing.T, m mode) (*scenario, *replica) {
	t.Helper()
	s := p.scenario(t, clusterScopedComposite, "resources.tmpl")
	function := s.serve(m)
	s.compose("")
	// A composite that stays would call a replica that is gone.
	t.Cleanup(func() {
		if !t.Failed() {
			s.removeAll()
		}
	})
	return s, function
}

// createServices puts a Redis instance, a file share and a connector in the scenario's network.
func (s *scenario) createServices(redis, fileShare, connector string) {
	s.t.Helper()
	create := func(namespace string, kind managedKind, fields, cidr string) {
		s.createAlone(namespace, s.resource(kind, fmt.Sprintf(fields, region, s.name, cidr)).named(s.name))
	}
	create("", objectRedis, "{region: %s, authorizedNetwork: %s, reservedIpRange: %s}", redis)
	create("", objectFilestore, "{location: %s, networks: [{network: %s, reservedIpRange: %s}]}", fileShare)
	create(namespaces[0], namespacedConnector, "{region: %s, network: %s, ipCidrRange: %s}", connector)
}

// awaitFleet waits until a replica that watches has every resource of the plane.
func (r *replica) awaitFleet() {
	r.s.t.Helper()
	if r.mode != watching {
		return
	}
	total := 0
	for _, kind := range []managedKind{objectCluster, objectRedis, objectFilestore, namespacedConnector, objectSpoke} {
		found, err := r.s.list(kind.GroupVersion().String(), kind.Kind.Kind)
		r.s.must(err)
		total += len(found)
	}
	r.awaitMetric(watchedResources, float64(total))
}

func (s *scenario) findUnreadNote() error {
	s.t.Helper()
	for _, composite := range s.composites() {
		message := s.awaitTrue(&composite)
		if strings.Contains(message, "doesn't read") {
			return fmt.Errorf("the condition says that a kind isn't read: %s", message)
		}
	}
	return nil
}

func (s *scenario) checkAllIsRead() {
	s.t.Helper()
	s.must(s.findUnreadNote())
}
