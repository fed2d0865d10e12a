shardsmith:
  pool-size: 3
  lockTimeout: 750ms
  databases:
    bank:
      urls:
        - jdbc:h2:mem:yaml-1
        - jdbc:h2:mem:yaml-2
        - jdbc:h2:mem:yaml-3
      pool-size: 4
