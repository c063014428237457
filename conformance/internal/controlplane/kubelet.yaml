# Only what concerns the machine, and the rate limits that many pods at once would meet, departs from the defaults.
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/runtime.sock
featureGates: {KubeletInUserNamespace: true}
address: 127.0.0.1
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
makeIPTablesUtilChains: false
localStorageCapacityIsolation: false
evictionHard: {memory.available: 1Mi}
resolvConf: ""
clusterDNS: [127.96.0.10]
maxPods: 500
kubeAPIQPS: 1000
kubeAPIBurst: 2000
eventRecordQPS: 1000
eventBurst: 2000
registryPullQPS: 0
