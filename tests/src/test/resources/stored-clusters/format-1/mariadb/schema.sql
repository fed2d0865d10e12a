CREATE TABLE `book` (
  `id` int(11) NOT NULL,
  `title` longtext NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci ROW_FORMAT=DYNAMIC;
CREATE TABLE `loan` (
  `reader` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin NOT NULL,
  `id` bigint(20) NOT NULL,
  `book` int(11) NOT NULL,
  `due` datetime(6) NOT NULL,
  `note` longtext DEFAULT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  PRIMARY KEY (`reader`,`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci ROW_FORMAT=DYNAMIC;
CREATE TABLE `reader` (
  `name` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin NOT NULL,
  `email` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin NOT NULL,
  `town` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin NOT NULL,
  `credit` decimal(8,2) NOT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  PRIMARY KEY (`name`),
  UNIQUE KEY `by_email` (`email`,`shardsmith_token`),
  KEY `by_town` (`town`,`shardsmith_token`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci ROW_FORMAT=DYNAMIC;
CREATE TABLE `shardsmith_decision` (
  `transaction_id` binary(16) NOT NULL,
  PRIMARY KEY (`transaction_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_global_index` (
  `index_name` varchar(64) NOT NULL,
  `table_name` varchar(64) NOT NULL,
  `signature` varchar(16) NOT NULL,
  `stage` varchar(16) NOT NULL,
  `guarded` tinyint(1) NOT NULL,
  `objections` bigint(20) NOT NULL DEFAULT 0,
  `builder` binary(16) DEFAULT NULL,
  `filled_to` longblob DEFAULT NULL,
  `filled_rows` bigint(20) NOT NULL DEFAULT 0,
  `filled_epoch` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`index_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_heartbeat` (
  `client_id` binary(16) NOT NULL,
  `sent_nanos` bigint(20) NOT NULL,
  `sent_millis` bigint(20) NOT NULL,
  PRIMARY KEY (`client_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_id` (
  `issuer` int(11) NOT NULL,
  `next_count` bigint(20) NOT NULL,
  PRIMARY KEY (`issuer`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_indexed` (
  `id` binary(16) NOT NULL,
  `group_name` varchar(64) NOT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  `index_name` varchar(64) NOT NULL,
  `digest` binary(16) NOT NULL,
  `entry_token` bigint(20) NOT NULL,
  `removal` longblob NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_index_by_email` (
  `term` varbinary(3064) NOT NULL,
  `row_token` bigint(20) NOT NULL,
  `stamp` binary(16) NOT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  PRIMARY KEY (`term`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_index_by_town` (
  `name` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin NOT NULL,
  `town` varchar(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin NOT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  PRIMARY KEY (`town`,`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci ROW_FORMAT=DYNAMIC;
CREATE TABLE `shardsmith_load` (
  `client_id` binary(16) NOT NULL,
  `serial_number` bigint(20) NOT NULL,
  `reported_at` bigint(20) NOT NULL,
  `report` longblob NOT NULL,
  PRIMARY KEY (`client_id`,`serial_number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_lock` (
  `lock_name` varchar(64) NOT NULL,
  PRIMARY KEY (`lock_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_marker` (
  `stamp` binary(16) NOT NULL,
  `shardsmith_token` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`stamp`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_member` (
  `node_number` int(11) NOT NULL,
  `instance_id` binary(16) NOT NULL,
  `address` varchar(2000) NOT NULL,
  `direct_address` varchar(2000) DEFAULT NULL,
  `is_catalog` tinyint(1) NOT NULL,
  `state` varchar(16) NOT NULL,
  `awaited` tinyint(1) NOT NULL,
  `least_epoch` bigint(20) NOT NULL,
  `objections` bigint(20) NOT NULL,
  PRIMARY KEY (`node_number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_model` (
  `version` bigint(20) NOT NULL,
  `digest` bigint(20) NOT NULL,
  `content` longblob NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_move` (
  `move_id` binary(16) NOT NULL,
  `group_name` varchar(64) NOT NULL,
  `first_token` bigint(20) NOT NULL,
  `last_token` bigint(20) NOT NULL,
  `source_node` int(11) NOT NULL,
  `target_node` int(11) NOT NULL,
  `stage` varchar(16) NOT NULL,
  `seal` bigint(20) NOT NULL,
  PRIMARY KEY (`move_id`,`first_token`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_node` (
  `id` int(11) NOT NULL,
  `format_version` int(11) NOT NULL,
  `instance_id` binary(16) NOT NULL,
  `cluster_id` binary(16) DEFAULT NULL,
  `epoch` bigint(20) NOT NULL,
  `moving` tinyint(1) NOT NULL,
  `lost_at` bigint(20) NOT NULL,
  `gained_at` bigint(20) NOT NULL,
  `generation` bigint(20) NOT NULL,
  `members_version` bigint(20) NOT NULL,
  `adopted` tinyint(1) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_object` (
  `kind` varchar(16) NOT NULL,
  `object_name` varchar(64) NOT NULL,
  `table_name` varchar(64) NOT NULL,
  `definition` varchar(4000) NOT NULL,
  PRIMARY KEY (`kind`,`object_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_outbox` (
  `id` binary(16) NOT NULL,
  `group_name` varchar(64) NOT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  `to_group` varchar(64) NOT NULL,
  `to_token` bigint(20) NOT NULL,
  `lane` bigint(20) NOT NULL,
  `serial_number` bigint(20) NOT NULL,
  `kind` varchar(100) NOT NULL,
  `payload` longblob NOT NULL,
  `sent_at` bigint(20) NOT NULL,
  `due_at` bigint(20) NOT NULL,
  `attempts` int(11) NOT NULL,
  `parked` tinyint(1) NOT NULL,
  `failure` varchar(2000) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `lane` (`lane`,`serial_number`,`id`),
  UNIQUE KEY `due_at` (`due_at`,`serial_number`,`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_placement` (
  `version` bigint(20) NOT NULL,
  `content` longblob NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_range` (
  `group_name` varchar(64) NOT NULL,
  `first_token` bigint(20) NOT NULL,
  `last_token` bigint(20) NOT NULL,
  `node_number` int(11) NOT NULL,
  PRIMARY KEY (`group_name`,`first_token`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_receipt` (
  `id` binary(16) NOT NULL,
  `group_name` varchar(64) NOT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  `from_group` varchar(64) NOT NULL,
  `from_token` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_relay` (
  `lease_name` varchar(64) NOT NULL,
  `holder` binary(16) NOT NULL,
  `ends_at` bigint(20) NOT NULL,
  PRIMARY KEY (`lease_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_replica` (
  `id` int(11) NOT NULL,
  `applied` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_replica_log` (
  `entry_number` bigint(20) NOT NULL,
  `ends_write` tinyint(1) NOT NULL,
  `statements` longblob NOT NULL,
  PRIMARY KEY (`entry_number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_saga` (
  `saga_name` varchar(64) NOT NULL,
  `saga_id` varchar(255) NOT NULL,
  `group_name` varchar(64) NOT NULL,
  `shardsmith_token` bigint(20) NOT NULL,
  `outcome` longblob DEFAULT NULL,
  PRIMARY KEY (`saga_name`,`saga_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `shardsmith_sweep` (
  `index_name` varchar(64) NOT NULL,
  `last_term` longblob NOT NULL,
  `last_row_token` bigint(20) NOT NULL,
  PRIMARY KEY (`index_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
