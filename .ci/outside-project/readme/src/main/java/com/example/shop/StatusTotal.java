package com.example.shop;

import java.math.BigDecimal;

public record StatusTotal(Status status, long orders, BigDecimal average) {}
