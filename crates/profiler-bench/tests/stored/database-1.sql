-- A dump of a database of format 1, as the first release wrote it: two runs of one job.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE benchmark_config (id INTEGER PRIMARY KEY, hash_id TEXT, sdk_id INTEGER, label TEXT, benchmark_mode TEXT, kernel_rename INTEGER, group_by_queue INTEGER, kernel_trace INTEGER, hsa_trace INTEGER, hip_runtime_trace INTEGER, hip_compiler_trace INTEGER, marker_trace INTEGER, memory_copy_trace INTEGER, memory_allocation_trace INTEGER, scratch_memory_trace INTEGER, dispatch_counter_collection INTEGER, rccl_trace INTEGER, rocdecode_trace INTEGER, rocjpeg_trace INTEGER, pc_sampling_host_trap INTEGER, pc_sampling_stocastic INTEGER, advanced_thread_trace INTEGER, pmc_counters TEXT, job_name TEXT, set_label TEXT, set_arguments TEXT);
INSERT INTO "benchmark_config" VALUES(1,'9b4fb9e76a1c0e6b9dfdf3404b4ef03a',NULL,'','baseline',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "benchmark_config" VALUES(2,'b4e3d7a983f0fd1ac172000bbccc6a27',1,'Kernel','tool-runtime-overhead',NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]','app','kernel','["--kernel-trace"]');
CREATE TABLE benchmark_metrics (id INTEGER PRIMARY KEY, app_id INTEGER NOT NULL REFERENCES benchmarked_app, cfg_id INTEGER NOT NULL REFERENCES benchmark_config, sdk_id INTEGER REFERENCES benchmarked_sdk, executed_at TEXT, wall_time REAL, cpu_time REAL, cpu_util REAL, peak_rss REAL, page_rss REAL, virtual_memory REAL, major_page_faults INTEGER, minor_page_faults INTEGER, priority_context_switches INTEGER, voluntary_context_switches INTEGER, job_name TEXT, run_id INTEGER, start_key TEXT);
INSERT INTO "benchmark_metrics" VALUES(1,1,1,NULL,'2026-12-29 11:16:31.233+00:00',0.052373251,0.002146,4.09751153312976423848e+00,7.96672,NULL,NULL,0,141,2,5,'app',1,'0/0/0');
INSERT INTO "benchmark_metrics" VALUES(2,1,2,1,'2026-12-29 11:16:31.299+00:00',0.055322987,0.005122,9.25835765158522860929e+00,7.876608,NULL,NULL,0,374,2,11,'app',1,'0/0/1');
INSERT INTO "benchmark_metrics" VALUES(3,1,1,NULL,'2026-12-29 11:16:31.359+00:00',0.052278674,0.002045,3.91172890115766902496e+00,7.8848,NULL,NULL,0,138,2,5,'app',1,'0/1/0');
INSERT INTO "benchmark_metrics" VALUES(4,1,2,1,'2026-12-29 11:16:31.425+00:00',0.055007244,0.004789,8.70612605132516748085e+00,7.974912,NULL,NULL,0,371,2,11,'app',1,'0/1/1');
INSERT INTO "benchmark_metrics" VALUES(5,1,1,NULL,'2026-12-29 11:16:31.657+00:00',0.102325547,0.002065,2.01806886016451,7.852032,NULL,NULL,0,138,2,5,'app',2,'0/0/0');
INSERT INTO "benchmark_metrics" VALUES(6,1,2,1,'2026-12-29 11:16:31.774+00:00',0.105232223,0.005,4.75139634748569328337e+00,8.056832,NULL,NULL,0,372,2,11,'app',2,'0/0/1');
INSERT INTO "benchmark_metrics" VALUES(7,1,1,NULL,'2026-12-29 11:16:31.885+00:00',0.102451935,0.002194,2.14149200793523331043e+00,7.991296,NULL,NULL,0,138,2,5,'app',2,'0/1/0');
INSERT INTO "benchmark_metrics" VALUES(8,1,2,1,'2026-12-29 11:16:32.001+00:00',0.105127666,0.004905,4.6657556346775548306e+00,7.876608,NULL,NULL,0,373,2,11,'app',2,'0/1/1');
CREATE TABLE benchmark_statistics (id INTEGER PRIMARY KEY, app_id INTEGER NOT NULL REFERENCES benchmarked_app, cfg_id INTEGER NOT NULL REFERENCES benchmark_config, sdk_id INTEGER REFERENCES benchmarked_sdk, metric_name TEXT, metric_unit TEXT, count INTEGER, sum REAL, mean REAL, min REAL, max REAL, std_dev REAL);
INSERT INTO "benchmark_statistics" VALUES(49,1,1,NULL,'wall_time','sec',4,0.309429407,0.07735735175,0.052278674,0.102451935,2.89038304872543290457e-02);
INSERT INTO "benchmark_statistics" VALUES(50,1,1,NULL,'cpu_time','sec',4,8.45000000000000091315e-03,2.11250000000000022828e-03,0.002045,0.002194,6.97065276713738668805e-05);
INSERT INTO "benchmark_statistics" VALUES(51,1,1,NULL,'cpu_util','%',4,1.21688013023871768327e+01,3.04220032559679420813e+00,2.01806886016451,4.09751153312976423848e+00,1.11503100412123323792e+00);
INSERT INTO "benchmark_statistics" VALUES(52,1,1,NULL,'peak_rss','MB',4,31.694848,7.923712,7.852032,7.991296,6.60036647063376308297e-02);
INSERT INTO "benchmark_statistics" VALUES(53,1,1,NULL,'major_page_faults','',4,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "benchmark_statistics" VALUES(54,1,1,NULL,'minor_page_faults','',4,555.0,138.75,138.0,141.0,1.5);
INSERT INTO "benchmark_statistics" VALUES(55,1,1,NULL,'priority_context_switches','',4,8.0,2.0,2.0,2.0,0.0);
INSERT INTO "benchmark_statistics" VALUES(56,1,1,NULL,'voluntary_context_switches','',4,20.0,5.0,5.0,5.0,0.0);
INSERT INTO "benchmark_statistics" VALUES(57,1,2,1,'wall_time','sec',4,0.32069012,0.08017253,0.055007244,0.105232223,2.88763942393747731485e-02);
INSERT INTO "benchmark_statistics" VALUES(58,1,2,1,'cpu_time','sec',4,0.019816,0.004954,0.004789,0.005122,1.4138128117493727661e-04);
INSERT INTO "benchmark_statistics" VALUES(59,1,2,1,'cpu_util','%',4,2.7381635685073643315e+01,6.84540892126841082898e+00,4.6657556346775548306e+00,9.25835765158522860929e+00,2.47792701817000216024e+00);
INSERT INTO "benchmark_statistics" VALUES(60,1,2,1,'peak_rss','MB',4,31.78496,7.94624,7.876608,8.056832,0.0870821544979222);
INSERT INTO "benchmark_statistics" VALUES(61,1,2,1,'major_page_faults','',4,0.0,0.0,0.0,0.0,0.0);
INSERT INTO "benchmark_statistics" VALUES(62,1,2,1,'minor_page_faults','',4,1490.0,372.5,371.0,374.0,1.29099444873580559978e+00);
INSERT INTO "benchmark_statistics" VALUES(63,1,2,1,'priority_context_switches','',4,8.0,2.0,2.0,2.0,0.0);
INSERT INTO "benchmark_statistics" VALUES(64,1,2,1,'voluntary_context_switches','',4,44.0,11.0,11.0,11.0,0.0);
CREATE TABLE benchmarked_app (id INTEGER PRIMARY KEY, hash_id TEXT, md5sum TEXT, revision INTEGER, command TEXT, compiler_id TEXT, compiler_version TEXT, library_arch TEXT, system_name TEXT, system_processor TEXT, system_version TEXT, threads INTEGER, hip_compiler_api INTEGER, hip_runtime_api INTEGER, hsa_api INTEGER, kernel_dispatch INTEGER, marker_api INTEGER, memory_allocation INTEGER, memory_copy INTEGER, ompt INTEGER, rccl_api INTEGER, rocdecode_api INTEGER, rocjpeg_api INTEGER, scratch_memory INTEGER, environment TEXT);
INSERT INTO "benchmarked_app" VALUES(1,'34c775094782e2a6628721acc5fabf72','623e332d8ae2db8a2d050dcce9510b47',0,'["sh","app.sh"]',NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,12,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"OWN":"mine"}');
CREATE TABLE benchmarked_sdk (id INTEGER PRIMARY KEY, hash_id TEXT, version_major INTEGER, version_minor INTEGER, version_patch INTEGER, soversion INTEGER, compiler_id TEXT, compiler_version TEXT, git_revision TEXT, library_arch TEXT, system_name TEXT, system_processor TEXT, system_version TEXT);
INSERT INTO "benchmarked_sdk" VALUES(1,'46540a001796714d6a4e29f8f9bab038',1,0,0,0,'','','stand-in','','','','');
CREATE TABLE profjob_format (version INTEGER NOT NULL);
INSERT INTO "profjob_format" VALUES(1);
CREATE TABLE profjob_runs (id INTEGER PRIMARY KEY, plan_hash TEXT NOT NULL, seed TEXT, started_at TEXT NOT NULL, finished_at TEXT);
INSERT INTO "profjob_runs" VALUES(1,'f2ecc1d189f46b7754ca02780c59eaf7',NULL,'2026-12-29 11:16:31.048+00:00','2026-12-29 11:16:31.428+00:00');
INSERT INTO "profjob_runs" VALUES(2,'f2ecc1d189f46b7754ca02780c59eaf7',NULL,'2026-12-29 11:16:31.439+00:00','2026-12-29 11:16:32.004+00:00');
CREATE UNIQUE INDEX profjob_start ON benchmark_metrics (run_id, start_key);
CREATE INDEX profjob_subject ON benchmark_metrics (app_id, cfg_id);
CREATE VIEW benchmarked_app_without_env AS SELECT id, hash_id, md5sum, revision, command, compiler_id, compiler_version, library_arch, system_name, system_processor, system_version, threads, hip_compiler_api, hip_runtime_api, hsa_api, kernel_dispatch, marker_api, memory_allocation, memory_copy, ompt, rccl_api, rocdecode_api, rocjpeg_api, scratch_memory FROM benchmarked_app;
CREATE VIEW benchmark_analysis_wall_time AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'wall_time'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_cpu_time AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'cpu_time'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_cpu_util AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'cpu_util'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_peak_rss AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'peak_rss'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_page_rss AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'page_rss'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_virtual_memory AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'virtual_memory'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_major_page_faults AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'major_page_faults'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_minor_page_faults AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'minor_page_faults'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_priority_context_switches AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'priority_context_switches'
           ORDER BY "overhead (%)" DESC;
CREATE VIEW benchmark_analysis_voluntary_context_switches AS
           SELECT profiled.id, profiled.app_id, profiled.cfg_id, profiled.sdk_id, sdk.git_revision, app.command,
                  profiled.metric_name, profiled.metric_unit, profiled.count, profiled.mean, profiled.std_dev AS "+/-",
                  plain.mean AS baseline_mean, plain.std_dev AS "+/- (baseline)",
                  (profiled.mean - plain.mean) / plain.mean * 100 AS "overhead (%)",
                  config.benchmark_mode, config.label AS benchmark_label, config.job_name, config.set_label
           FROM benchmark_statistics profiled
         JOIN benchmark_statistics plain USING (app_id, metric_name)
         JOIN benchmarked_app app ON app.id = profiled.app_id
         JOIN benchmarked_sdk sdk ON sdk.id = profiled.sdk_id
         JOIN benchmark_config config ON config.id = profiled.cfg_id
         WHERE plain.sdk_id IS NULL AND profiled.metric_name = 'voluntary_context_switches'
           ORDER BY "overhead (%)" DESC;
COMMIT;
